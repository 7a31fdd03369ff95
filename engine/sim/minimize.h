// Shrinks a replay to the bodies, joints, actions and ticks that one glitch needs.
#pragma once

#include <filesystem>

#include "engine/analysis/glitches/glitch.h"
#include "tickscope/game/game.h"

namespace tickscope {

/// What is left.
struct Minimized {
  std::size_t bodies = 0;  ///< All that ever exist, spawned ones too.
  std::size_t actions = 0;
  Tick ticks{};
  bool out_of_time = false;  ///< The budget ended first, so there may be more to remove.
  std::size_t joints = 0;
  std::size_t trials = 0;  ///< How many candidates were judged, whatever the number of threads.
};

/// Writes to `out`, in one step, a replay that shows the same glitch: its kind, its bodies in their roles,
/// and about its size. The first simulation and the writing run to their ends, whatever the budget. Throws
/// InputError for a capture, or if simulating the replay does not show the glitch.
Minimized minimize(const Recording& replay, const Glitch& glitch, const GlitchThresholds& thresholds,
                   const GameFactory& make_game, double budget_seconds, const std::filesystem::path& out,
                   Progress& progress);

}  // namespace tickscope
