#include "engine/model/rounded.h"

#include "engine/model/outline.h"
#include "engine/model/polygon.h"

namespace tickscope {
namespace {

/// Finding what the rounding covers takes the square of the count.
constexpr std::size_t most_corners_to_trim = 64;
constexpr int steps_along_a_side = 16;

/// Appends the arc around a corner, or the one point at which the two sides of a notch meet.
void add_corner(std::vector<BoundaryPoint>& boundary, Vec2d corner, const CornerTurn& turn, double radius,
                int steps) {
  if (turn.angle <= 0) {
    const double meeting = radius / std::max(1 + dot(turn.before, turn.after), 0.01);
    boundary.push_back({corner + (turn.before + turn.after) * meeting, corner});
    return;
  }
  const int count = static_cast<int>(std::ceil(steps * turn.angle / (2 * std::numbers::pi)));
  for (int i = 0; i <= count; ++i) {
    const trig::SinCos part = trig::sin_cos(turn.angle * i / count);
    boundary.push_back(
        {corner + (turn.before * part.cos + perpendicular(turn.before) * part.sin) * radius, corner});
  }
}

}  // namespace

const char* rounded_name(ShapeKind kind) {
  switch (kind) {
    case ShapeKind::box: return "rounded_box";
    case ShapeKind::polygon: return "rounded_polygon";
    case ShapeKind::edge: return "capsule";
    default: return nullptr;
  }
}

std::vector<Vec2d> distinct_corners(std::span<const Vec2> corners) {
  std::vector<Vec2d> distinct;
  for (const Vec2 corner : corners) {
    if (distinct.empty() || widen(corner) != distinct.back()) distinct.push_back(widen(corner));
  }
  if (distinct.size() > 1 && distinct.front() == distinct.back()) distinct.pop_back();
  if (distinct.size() > 2 && signed_area(corners) < 0) std::ranges::reverse(distinct);
  return distinct;
}

CornerTurn turn_at(std::span<const Vec2d> corners, std::size_t index) {
  const std::size_t count = corners.size();
  const Vec2d before = -perpendicular(normalized(corners[index] - corners[(index + count - 1) % count]));
  const Vec2d after = -perpendicular(normalized(corners[(index + 1) % count] - corners[index]));
  return {before, after,
          count == 2 ? std::numbers::pi : trig::atan2(cross(before, after), dot(before, after))};
}

std::vector<BoundaryPoint> rounded_boundary(const Shape& shape, int steps) {
  const Outline outline(shape);
  const std::vector<Vec2d> corners = distinct_corners(outline.corners());
  const double radius = outline.radius();
  const bool trimmed =
      shape.kind == ShapeKind::polygon && corners.size() <= most_corners_to_trim && !is_convex(shape.points);
  std::vector<BoundaryPoint> boundary;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const CornerTurn turn =
        corners.size() == 1 ? CornerTurn{{1, 0}, {1, 0}, 2 * std::numbers::pi} : turn_at(corners, i);
    if (!std::isfinite(turn.angle)) return {};
    add_corner(boundary, corners[i], turn, radius, steps);
    const Vec2d side = corners[(i + 1) % corners.size()] - corners[i];
    for (int step = 1; trimmed && step < steps_along_a_side; ++step) {
      const Vec2d inner = corners[i] + side * (static_cast<double>(step) / steps_along_a_side);
      boundary.push_back({inner + turn.after * radius, inner});
    }
  }
  if (corners.size() == 1) boundary.pop_back();
  // In a notch, the rounding of one side covers some of the other's.
  std::erase_if(boundary, [&](const BoundaryPoint& at) {
    return trimmed &&
           std::abs(length(at.point - outline.nearest_on_edges(at.point)) - radius) > 1e-3 * radius;
  });
  return boundary;
}

}  // namespace tickscope
