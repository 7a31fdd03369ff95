// Glitches as findings. The cause is the glitch's kind.
#pragma once

#include "engine/analysis/finding.h"
#include "engine/analysis/glitches/glitch.h"

namespace tickscope {

extern const FindingKind glitch_kind;

std::vector<Finding> findings_of(std::vector<Glitch> glitches, const IdTableRef& ids = nullptr);
/// Only for a finding of `glitch_kind`.
const Glitch& glitch_of(const Finding& finding);

}  // namespace tickscope
