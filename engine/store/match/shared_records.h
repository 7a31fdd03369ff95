// Finds a log's clock without messages both ways, from what else it shares with another log.
#pragma once

#include "engine/store/match/routes.h"

namespace tickscope {

struct EventTimes;

/// `out` and `in` are the messages that there are, and `drawn_shift_ms` is from `search_poses`.
/// `server_events` keeps what it reads of the server's log for the next call.
PeerLink link_from_records(const MatchPeer& own, const MatchPeer& other, std::span<const ClockSample> out,
                           std::span<const ClockSample> in, std::optional<double> drawn_shift_ms,
                           Progress& progress, std::shared_ptr<const EventTimes>* server_events = nullptr);
/// For peers that count the same ticks. Empty if they have none in common.
std::optional<PeerLink> link_from_ticks(const MatchPeer& own, const MatchPeer& other);

}  // namespace tickscope
