#include "engine/format/json/fields.h"

#include <fmt/core.h>

#include "engine/format/json/hint_cache.h"
#include "engine/format/json/key_hints.h"
#include "engine/model/id_table.h"

namespace tickscope {
namespace {

constexpr std::size_t most_warnings = 50;

}  // namespace

void Members::add_to_many_known(std::string_view key) {
  if (many_known_.empty()) {
    many_known_.reserve(3 * few_known_.size());
    many_known_.assign(few_known_.begin(), few_known_.end());
  }
  many_known_.push_back(key);
}

std::span<const std::string_view> Members::known() const {
  return many_known_.empty() ? std::span(few_known_).first(known_count_) : std::span(many_known_);
}

bool Members::has_taken(std::size_t index) const {
  if (index < flagged) return (taken_ >> index & 1) != 0;
  return std::ranges::count(known(), object_.member(index).first) > 0;
}

void Members::refuse_missing(std::string_view key) const {
  if (const auto other = slip_for(key))
    object_.fail(fmt::format(R"("{}" is missing; is "{}" a misspelling of it?)", key, *other));
  object_.fail(fmt::format(R"("{}" is missing)", key));
}

template <class Visit>
void Members::visit_unknown(const Visit& visit) const {
  object_.visit_members([this](std::size_t index) { return !has_taken(index); },
                        [&](std::size_t index) { std::apply(visit, object_.member(index)); });
}

std::optional<std::string_view> Members::slip_for(std::string_view key) const {
  std::optional<std::string_view> slip;
  visit_unknown([&](std::string_view other, JsonValue /*value*/) {
    if (!slip && nearest_key(other, {&key, 1}).close) slip = other;
  });
  return slip;
}

Extra Members::write_unknown() const {
  JsonWriter extra;
  visit_unknown([&](std::string_view key, JsonValue value) {
    value.dump(extra.key(key));
    warn_of(key, value);
  });
  return extra.text();
}

void Members::drop_unknown() const {
  if (!has_taken_all()) visit_unknown([this](std::string_view key, JsonValue value) { warn_of(key, value); });
}

void Members::warn_of(std::string_view key, JsonValue value) const {
  HintCache* cache = context_.hints;
  if (context_.warnings == nullptr || key.empty() || context_.warnings->size() >= most_warnings ||
      (cache != nullptr && cache->has_warned_enough()))
    return;
  std::unique_ptr<UnknownKey> uncached;
  if (cache == nullptr) uncached = std::make_unique<UnknownKey>(key, known());
  UnknownKey& hint = cache != nullptr ? cache->about(key, known()) : *uncached;
  if (!hint.place && context_.near_misses && (!hint.close || object_.find(hint.nearest))) return;
  const std::string path = value.path();
  if (!hint.warned_at.insert(path).second) return;
  context_.warnings->push_back(
      hint.place ? fmt::format("{}: it has no effect here; it belongs {}", path, *hint.place)
                 : unknown_key_text(path, hint.nearest));
}

void read(JsonValue json, Vec2& out, ReadContext /*context*/) {
  if (json.is_object() && json.find("x")) {
    if (const auto z = json.find("z"); z && z->number() != 0)
      z->fail("Tickscope is 2D; give the two axes that the game is played in as x and y");
    out = {json.get("x").single(), json.get("y").single()};
    return;
  }
  if (json.is_array() && json.size() == 3) json.expected("a pair [x, y], since Tickscope is 2D and not 3D");
  if (!json.is_array() || json.size() != 2) json.expected("a pair [x, y]");
  out = {json[0].single(), json[1].single()};
}

std::uint32_t read_id(JsonValue json, ReadContext context) {
  if (json.is_natural_below(IdTable::first_alias)) return json.integer(0, UINT32_MAX);
  return context.ids != nullptr ? context.ids->number_for(json.key()) : json.integer(0, UINT32_MAX);
}

int read_version(Members& members, const char* what, int newest) {
  const std::int64_t version = members.take_required("version").integer(1, INT32_MAX);
  if (version > newest) {
    throw InputError(
        fmt::format("this {} is version {}, and this Tickscope reads up to version {}; use a newer Tickscope",
                    what, version, newest));
  }
  return static_cast<int>(version);
}

}  // namespace tickscope
