// The arena: a top-down team shooter whose server, clients and links all run inside one simulation.
#pragma once

#include "engine/games/arena/weapons.h"
#include "tickscope/game/game.h"

namespace tickscope::arena {

/// Every version from 1 to this one can be played.
constexpr int newest_version = 3;

/// Throws InputError for a scene that does not suit it.
std::unique_ptr<Game> make_game(const Scene& scene);
/// The weapons that a `control` may name in this game. Empty unless it is an arena of version 2 or later.
std::vector<Weapon> weapons_of(const Game& game);

}  // namespace tickscope::arena
