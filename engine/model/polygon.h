// Tests on simple polygons, and their division into convex pieces.
#pragma once

#include <span>
#include <vector>

#include "tickscope/model/geometry.h"

namespace tickscope {

/// Positive when the points run counterclockwise.
double signed_area(std::span<const Vec2> points);
bool crosses_itself(std::span<const Vec2> points);
/// For either winding. Points on a straight side are allowed.
bool is_convex(std::span<const Vec2> points);

/// Counterclockwise convex pieces, each of at most `most_points`, that cover the polygon exactly.
/// Replays depend on the pieces and their order, so this must never change.
std::vector<std::vector<Vec2>> convex_pieces(std::span<const Vec2> points, std::size_t most_points);

}  // namespace tickscope
