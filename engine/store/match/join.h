// Puts the logs of a match on one clock, and checks that they are of one match.
#pragma once

#include "engine/store/match/match.h"
#include "tickscope/model/error.h"

namespace tickscope {

/// Throws InputError for two peers of one name, two servers, or a log that is of another match. Logs that are
/// `growing` may not have met yet, so only their names and roles are checked.
Match join_logs(std::string name, std::vector<Recording> logs, Warnings& warnings, Progress& progress,
                bool growing = false);

/// Throws InputError if there are more than the limit.
void check_peer_count(const std::string& match, std::size_t count);
/// Shares out the memory for decoded frames, most of it to the default peer.
void limit_caches(Match& match);

}  // namespace tickscope
