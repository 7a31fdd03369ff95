// Which polygons and lines are too fine for Box2D 2.4.1.
#pragma once

#include <vector>

#include "tickscope/model/geometry.h"

namespace tickscope {

/// b2_linearSlop.
constexpr float box2d_slop = 0.005F;
/// b2_maxPolygonVertices.
constexpr std::size_t box2d_polygon_points = 8;
/// A little above Box2D's own bound, which is FLT_EPSILON in its own rounding.
constexpr double box2d_least_area = 5e-7;

/// Box2D welds points within 2.5 mm of each other, and asserts that what is left has an area.
bool survives_welding(const std::vector<Vec2>& piece);
/// The convex pieces that become fixtures. Empty if they would leave out over a hundredth of the polygon.
std::vector<std::vector<Vec2>> fixture_pieces(const std::vector<Vec2>& corners);
/// Whether two points may follow each other in an edge or a chain.
inline bool are_apart(Vec2 a, Vec2 b) { return length(a - b) > box2d_slop * 1.001F; }

}  // namespace tickscope
