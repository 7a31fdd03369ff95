// What a recording starts with.
#pragma once

#include "tickscope/model/scene.h"

namespace tickscope {

/// The newest version of the scene and recording formats that this build reads, and the one that it writes.
constexpr int format_version = 1;

struct Header {
  double tick_hz = 60;
  double units_per_meter = 1;
  bool y_down = false;
  Policy policy{};
  std::string recorded_with{};   ///< The recorder, or the build that simulated it. See `traits_of`.
  std::optional<Scene> scene{};  ///< Only a replay has one.
  bool has_frames = true;        ///< False for a replay that holds only inputs and hashes.
  Extra extra{};

  bool replayable() const { return scene.has_value(); }
  double tick_ms() const { return 1000 / tick_hz; }
};

}  // namespace tickscope
