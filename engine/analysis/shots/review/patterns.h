// What sets a match's disputes apart from its agreed shots, whatever their cause.
#pragma once

#include "engine/analysis/shots/review/time_rule.h"

namespace tickscope {

/// A sentence for each of weapon, shooter, target and ping that separates them by more than chance would, and
/// for an error that always has the same sign. The verdicts all have a known outcome.
std::vector<std::string> patterns_of(const VerdictList& verdicts, bool times_are_known);

}  // namespace tickscope
