// Writes a sandbox replay as one C++ file that needs only Box2D.
#pragma once

#include "engine/analysis/glitches/glitch.h"
#include "tickscope/game/game.h"

namespace tickscope {

/// With a glitch, the program measures it, prints whether it happened, and exits with 1 if it did and 0 if
/// not. Without one it prints the last frame. Throws InputError for a capture, or a replay of another game.
std::string standalone_cpp(const Recording& replay, const Glitch* glitch, const GameFactory& make_game);

}  // namespace tickscope
