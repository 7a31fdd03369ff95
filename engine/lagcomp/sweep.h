// When a moving circle first touches a body that moves and turns.
#pragma once

#include "tickscope/lagcomp/ray.h"

namespace tickscope {

/// The circle goes along `step` while the body, whose shapes lie within `reach`, goes from `from` to `to`.
///
/// The hit's `distance` is a share of the step, from 0 to 1, so that a circle which stands still has hits in
/// order too. It is exact for a body that does not turn. Otherwise the circle's path is off by at most a
/// thousandth of the reach plus the radius.
std::optional<Hit> first_touch(const Ray& step, const BodyDef& body, double reach, const Pose& from,
                               const Pose& to);

}  // namespace tickscope
