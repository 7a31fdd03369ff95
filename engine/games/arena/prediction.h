// A client's guess at where its own commands will take its body.
#pragma once

#include "engine/games/arena/messages.h"
#include "engine/games/arena/setup.h"

namespace tickscope::arena {

/// Plays the commands on from the player's state in the snapshot, which must be finite. The player slides
/// along whatever is solid there, and those bodies keep their velocities.
BodyState predict(const Frame& snapshot, const Player& player, std::span<const Command> commands,
                  double tick_ms);

}  // namespace tickscope::arena
