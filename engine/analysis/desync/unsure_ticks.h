// The ticks of a peer's log that a gap leaves in doubt.
#pragma once

#include "engine/store/passes/pass_index.h"

namespace tickscope {

/// Each gap, with the frames before it that a rollback inside it may have replaced. In order of their ends.
std::vector<TickRange> unsure_ticks(const Recording& recording, const RollbackSummary& rollbacks);

}  // namespace tickscope
