// The duel: air hockey for two, with rollback netcode. Both peers and their link run inside one simulation.
//
// The simulation's own world is the true game, which has both players' inputs at once and never guesses. A
// peer that has no fault confirms exactly its frames.
#pragma once

#include "tickscope/game/game.h"

namespace tickscope::duel {

/// Throws InputError for a scene that does not suit it.
std::unique_ptr<Game> make_game(const Scene& scene);

}  // namespace tickscope::duel
