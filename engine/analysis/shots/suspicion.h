// Flags what a client claims that its measured latency or its own position cannot explain.
#pragma once

#include "engine/analysis/shots/sides.h"

namespace tickscope {

struct StrayTime {
  const char* field;
  double time_ms;
};

/// A time of the shot's that was taken from another clock than its frame's, as from Date.now() among ticks.
std::optional<StrayTime> time_on_other_clock(const Sides& sides);
/// A sentence for each such claim.
std::vector<std::string> suspicions_of(const Sides& sides);

}  // namespace tickscope
