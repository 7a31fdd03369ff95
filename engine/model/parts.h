// Cuts up a body that is a whole level, so that a search can pass over most of it.
#pragma once

#include "engine/model/box_tree.h"
#include "tickscope/model/body.h"

namespace tickscope {

/// Whether it has many shapes, or a long chain.
bool is_large(const BodyDef& body);
/// Copies of the body that share out its shapes. Each has one shape, or a short run of a chain's edges.
std::vector<BodyRef> parts_of(const BodyDef& body);
/// Around the shapes, in their body's frame. It is empty if they have no points.
Box box_of(std::span<const Shape> shapes);

}  // namespace tickscope
