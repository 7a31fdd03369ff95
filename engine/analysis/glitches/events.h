// Makes one glitch of each event: the episodes that happened together, and those that came of them.
#pragma once

#include "engine/analysis/glitches/episodes.h"

namespace tickscope::glitches {

/// By tick, with ids from 1. Episodes that do not `count` are left out.
std::vector<Glitch> events_of(std::span<const Episode> episodes,
                              const std::function<bool(const Episode&)>& counts, double tick_hz);

}  // namespace tickscope::glitches
