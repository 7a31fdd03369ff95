#include "engine/model/id_table.h"

#include <algorithm>
#include <charconv>

#include "tickscope/model/error.h"

namespace tickscope {
namespace {

std::optional<std::uint32_t> fitting_number(const Key& id) {
  std::uint32_t number = 0;
  const char* end = id.text.data() + id.text.size();
  const auto [stop, error] = std::from_chars(id.text.data(), end, number);
  return !id.is_string && error == std::errc{} && stop == end ? std::optional(number) : std::nullopt;
}

}  // namespace

std::uint32_t IdTable::number_for(const Key& id) {
  if (const auto known = find(id)) {
    if (*known >= first_alias && alias_of(*known) == nullptr) taken_.insert(*known);
    return *known;
  }
  std::uint32_t number = aliases_.empty() ? first_alias : aliases_.back().number + 1;
  while (taken_.contains(number)) ++number;
  if (number < first_alias) throw InputError("there are too many different ids");
  add({number, id});
  return number;
}

std::optional<std::uint32_t> IdTable::find(const Key& id) const {
  const auto& numbers = id.is_string ? of_strings_ : of_integers_;
  if (const auto found = numbers.find(id.text); found != numbers.end()) return found->second;
  const auto number = fitting_number(id);
  return number && alias_of(*number) == nullptr ? number : std::nullopt;
}

std::optional<std::uint32_t> IdTable::find_typed(const std::string& text) const {
  const auto string = find(Key::of(text));
  return string ? string : find(Key{text});
}

const Key* IdTable::alias_of(std::uint32_t number) const {
  if (number < first_alias) return nullptr;
  const auto found = std::ranges::lower_bound(aliases_, number, {}, &Alias::number);
  return found != aliases_.end() && found->number == number ? &found->id : nullptr;
}

Key IdTable::written(std::uint32_t number) const {
  const Key* alias = alias_of(number);
  return alias != nullptr ? *alias : Key::of(number);
}

void IdTable::add(Alias alias) {
  if (alias.number < first_alias || (!aliases_.empty() && alias.number <= aliases_.back().number)) return;
  (alias.id.is_string ? of_strings_ : of_integers_).emplace(alias.id.text, alias.number);
  aliases_.push_back(std::move(alias));
}

std::optional<BodyId> translate(BodyId id, const IdTable& from, const IdTable& to) {
  if (raw(id) < IdTable::first_alias) return id;
  const auto number = to.find(from.written(raw(id)));
  return number ? std::optional(BodyId{*number}) : std::nullopt;
}

}  // namespace tickscope
