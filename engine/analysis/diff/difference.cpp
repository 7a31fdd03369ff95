#include "engine/analysis/diff/difference.h"

#include <fmt/core.h>

#include <set>

#include "engine/format/json/record_json.h"

namespace tickscope {
namespace {

bool near(double a, double b, double tolerance) {
  return std::isfinite(a) && std::isfinite(b) ? std::abs(a - b) <= tolerance
                                              : std::isfinite(a) == std::isfinite(b);
}

bool near(Vec2 a, Vec2 b, double tolerance) { return near(a.x, b.x, tolerance) && near(a.y, b.y, tolerance); }

template <class T>
Difference in_field(const char* field, const T& a, const T& b) {
  return {.field = field, .a = JsonWriter().value(a).text(), .b = JsonWriter().value(b).text()};
}

using MaybeJson = std::optional<JsonValue>;

std::optional<Difference> value_difference(MaybeJson a, MaybeJson b, const std::string& path,
                                           double tolerance) {
  if (a && b && a->is_object() && b->is_object()) {
    std::set<std::string_view> keys;
    for (const JsonValue side : {*a, *b}) {
      for (const auto& member : side.members()) keys.insert(member.first);
    }
    for (const std::string_view key : keys) {
      const std::string below = fmt::format("{}{}{}", path, path.empty() ? "" : ".", key);
      if (auto found = value_difference(a->find(key), b->find(key), below, tolerance)) return found;
    }
    return std::nullopt;
  }
  if (a && b && a->is_array() && b->is_array()) {
    const auto item = [](JsonValue list, std::size_t i) { return i < list.size() ? list[i] : MaybeJson(); };
    for (std::size_t i = 0; i < std::max(a->size(), b->size()); ++i) {
      if (auto found = value_difference(item(*a, i), item(*b, i), fmt::format("{}[{}]", path, i), tolerance))
        return found;
    }
    return std::nullopt;
  }
  if (tolerance > 0 && a && b && a->is_number() && b->is_number() &&
      near(a->number(), b->number(), tolerance))
    return std::nullopt;
  Difference found{.field = path, .a = a ? a->dump() : "null", .b = b ? b->dump() : "null"};
  return found.a != found.b ? std::optional(std::move(found)) : std::nullopt;
}

}  // namespace

std::optional<Difference> state_difference(const BodyState& a, const BodyState& b, double tolerance) {
  if (a == b) return std::nullopt;
  if (!near(a.pose.position, b.pose.position, tolerance))
    return in_field("position", a.pose.position, b.pose.position);
  if (!near(a.pose.angle, b.pose.angle, tolerance)) return in_field("angle", a.pose.angle, b.pose.angle);
  if (!a.has_velocity() || !b.has_velocity()) return std::nullopt;
  if (!near(a.velocity, b.velocity, tolerance)) return in_field("velocity", a.velocity, b.velocity);
  if (!near(a.spin, b.spin, tolerance)) return in_field("spin", a.spin, b.spin);
  return std::nullopt;
}

std::optional<Difference> motion_difference(const Frame& a, const Frame& b, double tolerance) {
  const std::size_t in_a = a.bodies().size();
  const std::size_t in_b = b.bodies().size();
  for (std::size_t i = 0; i < std::max(in_a, in_b); ++i) {
    const bool only_a = i < in_a && (i >= in_b || a.bodies()[i].id < b.bodies()[i].id);
    const bool only_b = i < in_b && (i >= in_a || b.bodies()[i].id < a.bodies()[i].id);
    auto found = only_a || only_b ? in_field("exists", only_a, only_b)
                                  : state_difference(a.states[i], b.states[i], tolerance);
    if (!found) continue;
    found->tick = a.tick;
    found->body = (only_b ? b : a).bodies()[i].id;
    return found;
  }
  return std::nullopt;
}

std::optional<Difference> hash_difference(const Frame& a, const Frame& b) {
  if (!a.hash || !b.hash || a.hash == b.hash) return std::nullopt;
  Difference found = in_field("hash", hash_text(*a.hash), hash_text(*b.hash));
  found.tick = a.tick;
  return found;
}

std::optional<Difference> json_difference(std::string_view a, std::string_view b, const std::string& root,
                                          double tolerance) {
  if (a == b) return std::nullopt;
  return value_difference(JsonDocument(a).root(), JsonDocument(b).root(), root, tolerance);
}

std::string subject_of(const Difference& difference, const Frame& frame) {
  std::string what = "the " + (difference.field == "exists" ? "existence" : difference.field);
  if (!difference.body) return what;
  const BodyDef* def = frame.def_of(*difference.body);
  if (def == nullptr || def->name.empty()) return what + " of " + frame.label_of(*difference.body);
  return fmt::format("{} of {} (body {})", what, def->name, def->id_text());
}

}  // namespace tickscope
