// For each kind of glitch, a sandbox scene that shows it and a near twin that does not.
#pragma once

#include "engine/games/games.h"

namespace tickscope {

std::vector<BundledScene> glitch_scenes();
/// The scene's JSON, or nothing if the name is not one of these.
std::string_view glitch_scene_text(std::string_view name);

}  // namespace tickscope
