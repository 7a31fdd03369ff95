// Says how much of a match was compared, and what was not.
#pragma once

#include "engine/analysis/desync/desync.h"

namespace tickscope {

/// What was compared, or why nothing could be.
std::string coverage_summary(const DesyncReport& report, const DesyncOptions& options);
std::vector<std::string> coverage_remarks(const DesyncReport& report, const Match& match);

}  // namespace tickscope
