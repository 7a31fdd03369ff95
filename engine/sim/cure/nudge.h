// The same replay from a slightly different start.
#pragma once

#include "engine/sim/replay_plan.h"

namespace tickscope::cure {

/// Each number gives another nudge, and 0 none. Dynamic bodies move by up to 2 mm, and speeds and pushes
/// change by up to 2%. A body that is in flight also starts up to a step farther back, since where its steps
/// fall decides what it hits.
ReplayPlan nudged(ReplayPlan plan, int number);

}  // namespace tickscope::cure
