// The same replay from a slightly different start.
#pragma once

#include "engine/sim/replay_plan.h"

namespace tickscope::cure {

/// Each number gives another nudge, and 0 none. Dynamic bodies move by up to 2 mm, and speeds, pushes, motors
/// and gravity change by up to 2%. Where a body's steps fall decides what it hits. So one in flight also
/// starts up to a step farther back, and a part of each push comes a step later.
ReplayPlan nudged(ReplayPlan plan, int number);

}  // namespace tickscope::cure
