// Which pieces of a polygon become Box2D fixtures.
#pragma once

#include <vector>

#include "tickscope/model/geometry.h"

namespace tickscope {

/// Box2D welds points within 2.5 mm of each other, and asserts that what is left has an area.
bool survives_welding(const std::vector<Vec2>& piece);

}  // namespace tickscope
