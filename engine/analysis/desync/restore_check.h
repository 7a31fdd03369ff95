// Looks through a peer's passes for what its rollbacks left behind.
#pragma once

#include "engine/analysis/desync/desync.h"

namespace tickscope {

/// Fills in the `restore`, `other_restore` and `rollbacks` of the report's desync. The logs are by peer.
void check_restores(std::span<const Recording* const> logs, const DesyncOptions& options,
                    DesyncReport& report, Progress& progress);
/// Whether the fault is in a value of the same name as one that differs, or like the desync only in the hash.
bool is_in_same_value(const RestoreFault& fault, const Desync& desync);

}  // namespace tickscope
