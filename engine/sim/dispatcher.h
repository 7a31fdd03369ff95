// The one place where an action takes effect, in live play and in replay alike.
#pragma once

#include "engine/sim/game.h"

namespace tickscope {

/// Offers the action to the game, and then to the verbs that every game has. Throws InputError if it is bad.
void dispatch(const Action& action, Game& game, Stage& stage);

}  // namespace tickscope
