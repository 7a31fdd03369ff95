// The hypotheses that are worth trying on a match.
#pragma once

#include "engine/analysis/shots/inference/hypothesis.h"

namespace tickscope {

/// The plainest come first. `failing` are the shots whose results are still to be explained. They supply the
/// names of weapons, bodies and parts.
std::vector<Hypothesis> candidates_for(const Recording& recording, std::span<const Shot* const> failing);

}  // namespace tickscope
