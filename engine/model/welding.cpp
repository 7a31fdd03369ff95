#include "engine/model/welding.h"

#include <algorithm>

#include "engine/model/polygon.h"

namespace tickscope {

bool survives_welding(const std::vector<Vec2>& piece) {
  std::vector<Vec2> kept;
  for (const Vec2 point : piece) {
    const auto near = [&](Vec2 other) {
      return dot(point - other, point - other) < (0.5F * box2d_slop) * (0.5F * box2d_slop);
    };
    if (std::ranges::none_of(kept, near)) kept.push_back(point);
  }
  Bounds bounds;
  for (const Vec2 point : kept) bounds.add(point);
  // A long sliver's area is lost in the rounding of Box2D's float sums.
  return kept.size() >= 3 && signed_area(kept) > box2d_least_area + 2e-7 * bounds.size().x * bounds.size().y;
}

std::vector<std::vector<Vec2>> fixture_pieces(const std::vector<Vec2>& corners) {
  std::vector<std::vector<Vec2>> pieces = convex_pieces(corners, box2d_polygon_points);
  std::erase_if(pieces, [](const std::vector<Vec2>& piece) { return !survives_welding(piece); });
  double covered = 0;
  for (const std::vector<Vec2>& piece : pieces) covered += signed_area(piece);
  const double area = std::abs(signed_area(corners));
  if (std::abs(covered - area) > 0.01 * area) pieces.clear();
  return pieces;
}

}  // namespace tickscope
