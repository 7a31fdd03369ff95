// A scene of any size that never comes to rest, for tests and benchmarks.
#pragma once

#include "tickscope/model/scene.h"

namespace tickscope {

/// Boxes of 0.5 m that never sleep, in a square drum of half-width sqrt(boxes)/2 + 2 m that turns at 0.4
/// rad/s. The drum has id 0.
Scene tumbler_scene(int boxes);

}  // namespace tickscope
