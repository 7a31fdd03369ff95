// A scene is all that a simulation starts from; a header is what a recording starts with.
#pragma once

#include "engine/model/action.h"
#include "engine/model/joint.h"
#include "engine/model/shot.h"

namespace tickscope {

/// The newest version of the scene and recording formats that this build reads, and the one that it writes.
constexpr int format_version = 1;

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

struct Header {
  double tick_hz = 60;
  double units_per_meter = 1;
  bool y_down = false;
  Policy policy{};
  std::string recorded_with{};   ///< The build that simulated it, for when a replay diverges.
  std::optional<Scene> scene{};  ///< Only a replay has one.
  bool has_frames = true;        ///< False for a replay that holds only inputs and hashes.
  Extra extra{};

  bool replayable() const { return scene.has_value(); }
  double tick_ms() const { return 1000 / tick_hz; }
};

}  // namespace tickscope
