#include "engine/analysis/prediction/state.h"

#include <charconv>

namespace tickscope::prediction {
namespace {

std::optional<double> as_number(const FieldValue& value) {
  if (const auto* flag = std::get_if<bool>(&value)) return *flag ? 1 : 0;
  const auto* number = std::get_if<double>(&value);
  return number != nullptr ? std::optional(*number) : std::nullopt;
}

/// Two states nearly always have the same names in the same places.
const FieldValue* counterpart(const FieldList& own, std::size_t index, const FieldList& other) {
  const std::string& name = own[index].first;
  return index < other.size() && other[index].first == name ? &other[index].second : find_value(other, name);
}

/// Takes a number or a boolean off the front of JSON text.
std::optional<double> take_number(std::string_view& json) {
  for (const std::string_view word : {"false", "true"}) {
    if (!json.starts_with(word)) continue;
    json.remove_prefix(word.size());
    return word == "true" ? 1 : 0;
  }
  double number = 0;
  const auto [end, error] = std::from_chars(json.data(), json.data() + json.size(), number);
  if (error != std::errc()) return std::nullopt;
  json.remove_prefix(end - json.data());
  return number;
}

/// Takes a whole string, or else one character.
std::string_view take_token(std::string_view& json) {
  std::size_t size = 1;
  if (json.front() == '"') {
    while (size < json.size() && json[size] != '"') size += json[size] == '\\' ? 2 : 1;
    ++size;
  }
  const std::string_view token = json.substr(0, size);
  json.remove_prefix(token.size());
  return token;
}

}  // namespace

const FieldValue* find_value(const FieldList& state, std::string_view name) {
  const auto found = std::ranges::find(state, name, &FieldList::value_type::first);
  return found != state.end() ? &found->second : nullptr;
}

std::optional<Vec2d> position_of(const FieldList& state) {
  const double* x = std::get_if<double>(find_value(state, "x"));
  const double* y = std::get_if<double>(find_value(state, "y"));
  if (x == nullptr || y == nullptr || !is_finite(narrow({*x, *y}))) return std::nullopt;
  return Vec2d{*x, *y};
}

FieldList overlaid(const FieldList& before, FieldList change) {
  for (std::size_t i = 0; i < before.size(); ++i) {
    if (counterpart(before, i, change) == nullptr) change.push_back(before[i]);
  }
  return change;
}

bool share_a_field(const FieldList& a, const FieldList& b) {
  return std::ranges::any_of(a, [&](const auto& field) { return find_value(b, field.first) != nullptr; });
}

bool comes_before(std::string_view a, std::string_view b) {
  const auto rank = [](std::string_view name) { return std::pair(name != "x" && name != "y", name); };
  return rank(a) < rank(b);
}

bool Tolerance::equal(const FieldValue& a, const FieldValue& b) const {
  const std::optional<double> first = as_number(a);
  const std::optional<double> second = as_number(b);
  return first && second ? equal(*first, *second) : a == b;
}

bool Tolerance::equal(const FieldList& a, const FieldList& b) const {
  for (std::size_t i = 0; i < a.size(); ++i) {
    const FieldValue* other = counterpart(a, i, b);
    if (other != nullptr && !equal(a[i].second, *other)) return false;
  }
  return true;
}

bool Tolerance::equal_inputs(std::string_view a, std::string_view b) const {
  if (a == b || a.empty() || b.empty()) return true;
  while (!a.empty() && !b.empty()) {
    const std::optional<double> first = take_number(a);
    const std::optional<double> second = take_number(b);
    if (first || second ? !first || !second || !equal(*first, *second) : take_token(a) != take_token(b))
      return false;
  }
  return a.empty() && b.empty();
}

std::vector<Difference> Tolerance::differences(const FieldList& client, const FieldList& server) const {
  std::vector<Difference> all;
  for (std::size_t i = 0; i < client.size(); ++i) {
    const FieldValue* other = counterpart(client, i, server);
    if (other != nullptr && !equal(client[i].second, *other))
      all.push_back({client[i].first, client[i].second, *other});
  }
  std::ranges::sort(all, comes_before, &Difference::field);
  return all;
}

}  // namespace tickscope::prediction
