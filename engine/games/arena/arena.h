// The arena: a top-down team shooter whose server, clients and links all run inside one simulation.
#pragma once

#include "tickscope/game/game.h"

namespace tickscope::arena {

/// Throws InputError for a scene that does not suit it.
std::unique_ptr<Game> make_game(const Scene& scene);

}  // namespace tickscope::arena
