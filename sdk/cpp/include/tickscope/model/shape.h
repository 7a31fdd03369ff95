// A collision shape or hitbox, in its body's frame.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "tickscope/model/geometry.h"
#include "tickscope/model/names.h"

namespace tickscope {

/// The fields of a JSON object that Tickscope does not know, as `"a":1,"b":2`. They are written back
/// unchanged.
using Extra = std::string;

enum class ShapeKind : std::uint8_t { box, circle, polygon, edge, chain };
constexpr auto names_of(ShapeKind) { return std::array{"box", "circle", "polygon", "edge", "chain"}; }

/// Box2D holds 16 bits of each; other engines hold 32.
struct Filter {
  std::uint32_t category = 1;
  std::uint32_t mask = 0xFFFF;
  std::int32_t group = 0;
  Extra extra{};
  bool operator==(const Filter&) const = default;
};

struct Shape {
  ShapeKind kind = ShapeKind::box;
  Vec2 size{};                 ///< A box's full width and height.
  float radius = 0;            ///< A circle's, or what rounds a box, a polygon or an edge outward.
  std::vector<Vec2> points{};  ///< A polygon's, edge's or chain's, before `angle` and `center`.
  Vec2 center{};
  float angle = 0;
  bool loop = false;                ///< A chain that closes on itself.
  std::optional<bool> one_sided{};  ///< Unset is Box2D's own: true for a chain, false for an edge.
  std::optional<std::array<Vec2, 2>>
      ghosts{};                 ///< The neighbouring points before and after an edge or chain.
  std::optional<float> skin{};  ///< Box2D's contact margin around anything but a circle.
  std::string name{};
  std::string part{};
  float density = 1;
  float friction = 0.2F;
  float restitution = 0;
  float restitution_threshold = 1;
  bool sensor = false;
  Filter filter{};
  Extra extra{};

  bool operator==(const Shape&) const = default;

  static Shape box(Vec2 size, Vec2 center = {}) {
    return {.kind = ShapeKind::box, .size = size, .center = center};
  }
  static Shape circle(float radius, Vec2 center = {}) {
    return {.kind = ShapeKind::circle, .radius = radius, .center = center};
  }
  static Shape polygon(std::vector<Vec2> points) {
    return {.kind = ShapeKind::polygon, .points = std::move(points)};
  }
  /// `a` and `b` are the centres of its two round ends.
  static Shape capsule(Vec2 a, Vec2 b, float radius) {
    return {.kind = ShapeKind::edge, .radius = radius, .points = {a, b}};
  }

  bool is_capsule() const { return kind == ShapeKind::edge && radius > 0; }
  bool has_area() const { return is_capsule() || (kind != ShapeKind::edge && kind != ShapeKind::chain); }
  bool is_one_sided() const { return !has_area() && one_sided.value_or(kind == ShapeKind::chain); }
};

/// Throws InputError for a shape that means nothing in any engine, such as a polygon that crosses itself.
void check_shape(const Shape& shape);

}  // namespace tickscope
