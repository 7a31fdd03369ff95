// The game for any scene: drag bodies, make them jump and drive joint motors.
#pragma once

#include "engine/sim/game.h"

namespace tickscope {

/// All of its state is in the world.
class Sandbox final : public Game {
 public:
  bool apply(const Action& action, Stage& stage) override;
};

}  // namespace tickscope
