// Moves a player without Box2D, sliding it along whatever is solid.
#pragma once

#include "engine/games/arena/messages.h"
#include "engine/games/arena/setup.h"

namespace tickscope::arena {

/// A client's guess in versions 1 and 2, whose server uses Box2D. Plays the commands on from the player's
/// state in the snapshot, which must be finite. The other bodies keep their velocities. It adds each step to
/// `steps`, which may be null.
BodyState predict(const Frame& snapshot, const Player& player, std::span<const Command> commands,
                  double tick_ms, std::vector<Step>* steps);

/// What the two sides must agree on, for a command to move a player alike on both.
struct Gait {
  double dt_ms = 0;
  double speed = run_speed;
};

/// One step in version 3, on the server and on a client. The bodies of `world` stand still for it. The dead
/// stay where they are.
Step walk(const Frame& world, const Player& player, Motion from, std::optional<Tick> command,
          const Stride& stride, const Gait& gait);

}  // namespace tickscope::arena
