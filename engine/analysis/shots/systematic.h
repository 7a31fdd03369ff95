// Names the rule, if there is one, by which a server's rewind differs from what its clients drew.
#pragma once

#include "engine/analysis/shots/summary.h"

namespace tickscope {

/// A sentence, or nothing. Only shots that have a `view_ms` and were not clamped are evidence.
std::string systematic_error(std::span<const Verdict> verdicts, const Header& header);

}  // namespace tickscope
