// Whether the peers of a rollback or lockstep match stayed in sync, as a part of the report's page.
#pragma once

#include "engine/analysis/desync/desync.h"

namespace tickscope {

/// Markup. Empty for a match that has no two such peers.
std::string desync_section(const Match& match, Progress& progress);

/// Plain text: a heading, at most this many of the values that differ, and the hashes. The report must have a
/// desync.
std::vector<std::vector<std::string>> difference_rows(const DesyncReport& report, std::size_t most);

}  // namespace tickscope
