// Whether bodies touch in a frame.
#pragma once

#include "engine/model/scenery.h"

namespace tickscope {

/// By the recorded contacts, which catch a bounce within a tick, or else by the shapes, which every capture
/// has. Shapes touch if they are within `slack`.
bool touch(const Frame& frame, BodyId a, BodyId b, double slack);
/// Adds the ids of the scenery whose shapes the body may touch.
void add_scenery_near(const Frame& frame, BodyId id, double slack, std::vector<BodyId>& ids);
/// All that the body may touch.
std::vector<BodyId> neighbours_of(const Frame& frame, BodyId id, double slack);

}  // namespace tickscope
