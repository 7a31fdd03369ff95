// Whether values are others that were rounded for sending, and to what.
#pragma once

#include <span>

#include "engine/analysis/prediction/misprediction.h"

namespace tickscope::prediction {

/// Empty unless each client value is the server's, rounded up, down or to the nearest. Zero is a multiple of
/// any step and also what a reset leaves, so zeros alone count only if the game is `known_to_round`.
std::optional<Rounded> rounding_of(std::span<const Difference> differences, double units_per_meter,
                                   bool known_to_round);

}  // namespace tickscope::prediction
