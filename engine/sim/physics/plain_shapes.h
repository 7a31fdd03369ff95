// Box2D 2.4 has no capsule or rounded polygon, so each is built from circles and polygons.
#pragma once

#include "tickscope/model/body.h"

namespace tickscope {

/// A circle at each corner of a rounded shape, and polygons that fill the rest. They overlap.
std::vector<Shape> plain_shapes(const Shape& rounded);
/// The body with plain shapes for its rounded ones, and the mass that those had. Empty if it has none.
std::optional<BodyDef> with_plain_shapes(const BodyDef& def);

}  // namespace tickscope
