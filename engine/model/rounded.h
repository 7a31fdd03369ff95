// Capsules, rounded boxes and rounded polygons: what they are called, and their corners and boundary.
#pragma once

#include <span>

#include "tickscope/model/shape.h"

namespace tickscope {

/// What a kind is called when it has a radius. Null for a circle and a chain, which have no such form.
const char* rounded_name(ShapeKind kind);
inline bool is_rounded(const Shape& shape) { return shape.radius > 0 && rounded_name(shape.kind) != nullptr; }
/// As files name it.
inline const char* kind_name(const Shape& shape) {
  return is_rounded(shape) ? rounded_name(shape.kind) : name_of(shape.kind);
}

/// The corners counterclockwise, with no repeats. So a capsule of no length has one.
std::vector<Vec2d> distinct_corners(std::span<const Vec2> corners);

/// How the boundary turns at one of two or more distinct corners.
struct CornerTurn {
  Vec2d before;  ///< The outward normal of the side that ends there.
  Vec2d after;
  double angle = 0;  ///< Negative in a notch.
};
CornerTurn turn_at(std::span<const Vec2d> corners, std::size_t index);

struct BoundaryPoint {
  Vec2d point;
  Vec2d inner;  ///< The point of the unrounded shape that it belongs to.
};
/// Counterclockwise points around a rounded shape, for drawing. A full turn takes `steps` of them.
std::vector<BoundaryPoint> rounded_boundary(const Shape& shape, int steps);

}  // namespace tickscope
