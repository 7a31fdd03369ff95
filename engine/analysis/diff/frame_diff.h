// Walks two recordings together, and notes the first difference of each kind.
#pragma once

#include "engine/analysis/diff/diff.h"

namespace tickscope {

/// Sets the result's `difference`, `later` and `both_lost`, going by its `only_shared`.
void compare_frames(const Pairing& pairing, const DiffOptions& options, Comparison& result,
                    Progress& progress);

}  // namespace tickscope
