#include "engine/format/json/fields.h"

#include <fmt/core.h>

#include "engine/format/json/key_hints.h"
#include "engine/model/id_table.h"

namespace tickscope {
namespace {

constexpr std::size_t most_warnings = 50;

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
  if (const auto other = slip_for(key))
    object_.fail(fmt::format(R"("{}" is missing; is "{}" a misspelling of it?)", key, *other));
  return object_.get(key);
}

std::optional<std::string_view> Members::slip_for(std::string_view key) const {
  for (const auto& [other, value] : object_.members()) {
    if (std::ranges::find(known_, other) == known_.end() && nearest_key(other, {&key, 1}).close) return other;
  }
  return std::nullopt;
}

Extra Members::unknown() const {
  JsonWriter extra;
  for (const auto& member : object_.members()) {
    const std::string_view key = member.first;
    if (std::ranges::find(known_, key) != known_.end()) continue;
    extra.key(key).verbatim(member.second.dump());
    if (context_.warnings == nullptr || key.empty() || context_.warnings->size() >= most_warnings) continue;
    if (const auto place = proper_place(key, known_)) {
      context_.warnings->push_back(
          fmt::format("{}: it has no effect here; it belongs {}", member.second.path(), *place));
      continue;
    }
    const auto [nearest, close] = nearest_key(key, known_);
    if (context_.near_misses && (!close || object_.find(nearest))) continue;
    context_.warnings->push_back(unknown_key_text(member.second.path(), nearest));
  }
  return extra.text();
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
