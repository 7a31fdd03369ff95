// Walks the peers' final states until they differ.
#pragma once

#include "engine/analysis/desync/desync.h"

namespace tickscope {

/// The recordings are by peer. It fills in what was compared, and any desync but for its cause and the
/// evidence of its rollbacks.
void find_first_difference(std::span<const Recording* const> logs, const DesyncOptions& options,
                           DesyncReport& report, Progress& progress);

}  // namespace tickscope
