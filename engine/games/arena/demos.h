// The arena on a clean link, with or without a fault to learn from.
#pragma once

#include "engine/games/arena/setup.h"
#include "engine/games/games.h"

namespace tickscope::arena {

/// Every fault's demo, after `arena-clean`, so that an entry's place is its Fault.
std::vector<BundledScene> demos();
/// The bundled arena on a clean link with pings of 40 to 200 ms, changed so as to provoke the fault.
Scene demo_scene(Scene arena, Fault fault);

}  // namespace tickscope::arena
