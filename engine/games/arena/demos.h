// The arena on a clean link, with or without a fault to learn from.
#pragma once

#include "engine/games/arena/setup.h"
#include "engine/games/games.h"

namespace tickscope::arena {

/// The three clean ones, and one for each fault.
std::vector<BundledScene> demos();
/// The bundled arena on a clean link with pings of 40 to 200 ms, changed so as to provoke the demo's fault.
/// `name` must be a demo's.
Scene demo_scene(Scene arena, std::string_view name);

}  // namespace tickscope::arena
