// Slips in logging that make the logs of one match look as if they were not.
#pragma once

#include "engine/store/match/match.h"

namespace tickscope {

/// The name of its log, without the folder.
std::string file_of(const MatchPeer& peer);
/// What to put right, if a header, a clock or a lack of poses shows why these two logs do not fit.
std::optional<std::string> logging_slip_in(const MatchPeer& a, const MatchPeer& b);
/// For a name that no log has: such as ` (misspelt for "server"?)`, or else empty.
std::string misspelling_hint(const Match& match, const std::string& name);

}  // namespace tickscope
