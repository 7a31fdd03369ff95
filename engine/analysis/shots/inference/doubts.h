// What a match's theory means for one shot: what to assume of it, and how sure its cause then is.
#pragma once

#include "engine/analysis/shots/inference/theory.h"
#include "engine/analysis/shots/sides.h"

namespace tickscope {

struct Verdict;

/// The firm inferences, and the rest only if the shot's result needs them. None that contradicts it.
Assumptions assumptions_for(const Recording& recording, const Shot& shot, const Theory& theory);

/// Marks in the verdict what was inferred. Where another account fits as well, the dispute becomes
/// `unexplained`, and its explanation names both, with the field to log. `cause_under` finds the cause of the
/// same dispute under other assumptions.
void weigh_inferences(const Sides& sides, const Assumptions& assumed, const Theory& theory,
                      const std::function<Cause(const Assumptions&)>& cause_under, Verdict& verdict);

}  // namespace tickscope
