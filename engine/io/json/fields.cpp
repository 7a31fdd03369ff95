#include "engine/io/json/fields.h"

#include <fmt/core.h>

#include <numeric>

#include "engine/model/scene.h"

namespace tickscope {
namespace {

constexpr std::size_t most_warnings = 50;

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a.substr(0, 64)) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 0; j < b.size(); ++j) {
      diagonal = std::exchange(row[j + 1],
                               std::min({row[j] + 1, row[j + 1] + 1, diagonal + (letter == b[j] ? 0 : 1)}));
    }
  }
  return row.back();
}

/// So that "usedMs" and "used_ms" are the same.
std::string plain_letters(std::string_view key) {
  std::string letters;
  for (const char c : key.substr(0, 64)) {
    if (c != '_' && c != '-') letters += c >= 'A' && c <= 'Z' ? static_cast<char>(c | 0x20) : c;
  }
  return letters;
}

}  // namespace

Members::Members(JsonValue object, ReadContext context) : object_(object), context_(context) {
  if (!object.is_object()) object.expected("an object");
}

std::optional<JsonValue> Members::take(std::string_view key) {
  known_.push_back(key);
  const auto value = object_.find(key);
  return value && value->is_null() ? std::nullopt : value;
}

JsonValue Members::take_required(std::string_view key) {
  known_.push_back(key);
  if (const auto value = object_.find(key)) return *value;
  for (const auto& [other, value] : object_.members()) {
    const bool near =
        edit_distance(other, key) <= key.size() / 3 && std::ranges::find(known_, other) == known_.end();
    if (near) object_.fail(fmt::format(R"("{}" is missing; is "{}" a misspelling of it?)", key, other));
  }
  return object_.get(key);
}

Extra Members::unknown() const {
  JsonWriter extra;
  for (const auto& member : object_.members()) {
    const std::string_view key = member.first;
    if (std::ranges::find(known_, key) != known_.end()) continue;
    extra.key(key).verbatim(member.second.dump());
    if (context_.warnings == nullptr || key.empty() || context_.warnings->size() >= most_warnings) continue;
    const auto distance = [&](std::string_view known) {
      // Box2D's own word for it is the likeliest slip of all.
      return key == "type" && known == "kind" ? 0 : edit_distance(plain_letters(key), plain_letters(known));
    };
    const std::string_view nearest = std::ranges::min(known_, {}, distance);
    const bool near =
        distance(nearest) <= nearest.size() / 3 && (key[0] | 0x20) == nearest[0] && !object_.find(nearest);
    if (context_.near_misses && !near) continue;
    context_.warnings->push_back(
        fmt::format("{}: unknown key, which has no effect; the nearest known one is \"{}\"",
                    member.second.path(), nearest));
  }
  return extra.text();
}

void read(JsonValue json, Vec2& out, ReadContext /*context*/) {
  if (!json.is_array() || json.size() != 2) json.expected("a pair [x, y]");
  out = {json[0].single(), json[1].single()};
}

void check_version(Members& members, const char* what) {
  const JsonValue json = members.take_required("version");
  if (const std::int64_t version = json.integer(1, INT32_MAX); version > format_version) {
    throw InputError(
        fmt::format("this {} is version {}, and this Tickscope reads up to version {}; use a newer Tickscope",
                    what, version, format_version));
  }
}

}  // namespace tickscope
