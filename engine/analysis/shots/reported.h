// The verdict on an attack that cannot be tested again, from what each side says that it hit.
#pragma once

#include "engine/analysis/shots/sides.h"
#include "engine/analysis/shots/verdict.h"

namespace tickscope {

/// Sets the outcome, the cause and the explanation.
void judge_as_reported(const Sides& sides, Verdict& verdict);

}  // namespace tickscope
