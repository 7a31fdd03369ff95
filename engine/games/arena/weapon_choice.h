// Which weapon a bot uses at a distance, and how near it goes to use one.
#pragma once

#include <span>

#include "engine/games/arena/weapons.h"

namespace tickscope::arena {

/// Of `weapons`, which is not empty: the one of shortest reach that suits the distance, or else the longest.
Weapon weapon_for(float distance, std::span<const Weapon> weapons);
/// The distance that a bot keeps from its enemy, if this weapon is its favourite.
float duel_range(Weapon weapon);
/// Whether an attack has a chance on an enemy whose centre is this far away.
bool is_in_reach(Weapon weapon, float distance);

}  // namespace tickscope::arena
