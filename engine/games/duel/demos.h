// The duel's bundled scenes: the game itself, and one for each cause of a desync.
#pragma once

#include "engine/games/games.h"

namespace tickscope::duel {

std::vector<BundledScene> demos();
/// Empty if none of `demos` has that name.
std::optional<Scene> demo_scene(std::string_view name);

}  // namespace tickscope::duel
