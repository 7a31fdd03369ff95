// The one place where an action takes effect, in live play and in replay alike.
#pragma once

#include "tickscope/game/game.h"

namespace tickscope {

/// Offers the action to the game, and then to the verbs that every game has. Throws InputError if it is bad.
void dispatch(const Action& action, Game& game, Stage& stage);
/// Only the verbs that every game has, for a game with more worlds than the simulation's.
void apply_to_world(const Action& action, World& world);

/// The optional field of a verb that passes over fields that it does not know, where a misspelling would
/// go unnoticed. The other verbs refuse an unknown field, or have no optional one.
std::optional<std::string_view> lenient_option_of(std::string_view verb);

}  // namespace tickscope
