// The game for any scene: drag bodies, make them jump and drive joint motors.
#pragma once

#include "tickscope/game/game.h"

namespace tickscope {

/// All of its state is in the world.
class Sandbox final : public Game {
 public:
  bool apply(const Action& action, Stage& stage) override;
  Capabilities capabilities() const override {
    return {.mouse_tools = true, .motors = true, .only_physics = true};
  }
};

}  // namespace tickscope
