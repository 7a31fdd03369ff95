// Explains a desync: the values, the evidence, what to look at, and what else could have caused it.
#pragma once

#include "engine/analysis/desync/desync.h"

namespace tickscope {

/// The report must have a desync.
std::string explain_desync(const DesyncReport& report);
/// Such as "At tick 7 the input of player 1 is [1] on a, but [0] (a guess) on b."
std::string input_mismatch_text(const DesyncReport& report, const InputMismatch& mismatch);

}  // namespace tickscope
