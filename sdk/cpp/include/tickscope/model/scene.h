// A scene is all that a simulation starts from.
#pragma once

#include "tickscope/model/action.h"
#include "tickscope/model/joint.h"
#include "tickscope/model/shot.h"

namespace tickscope {

struct GameSetup {
  std::string name = "sandbox";
  int version = 1;  ///< Of the game's rules.
  Params options{};
  Extra extra{};
  bool operator==(const GameSetup&) const = default;
};

struct Scene {
  std::string name{};
  double tick_hz = 60;
  Vec2 gravity{0, -10};
  int velocity_iterations = 8;
  int position_iterations = 3;
  bool allow_sleep = true;
  bool warm_starting = true;
  bool continuous = true;
  bool sub_stepping = false;
  bool auto_clear_forces = true;
  GameSetup game{};
  std::uint64_t seed = 0;
  Policy policy{};
  std::vector<BodyDef> bodies{};
  std::vector<JointDef> joints{};
  Extra extra{};
  bool operator==(const Scene&) const = default;
};

}  // namespace tickscope
