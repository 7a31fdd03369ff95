// Works out which logs a new one replaces, so that the folder always holds one match to open.
#pragma once

#include <chrono>

#include "engine/platform/file.h"
#include "engine/store/match/collected.h"
#include "engine/store/recording.h"

namespace tickscope::collect {

using Moment = std::chrono::steady_clock::time_point;

/// What this collector has seen of a log. For one from before it started, both moments are long ago.
struct Activity {
  Moment began = Moment::min();
  Moment grew = Moment::min();
  bool replaced_another = false;
};

/// A log of the match as it stands.
struct Member {
  ReplacedLog log;
  Peer peer;
  Activity activity{};
  bool ended = false;
};

/// Fills in the entry's `replaces` and `brings`. A log replaces one of the same name, and a server's replaces
/// a server's. A client may come back to the match that it left. Anyone else who starts again starts the next
/// match, and so replaces every log of the last.
void find_replaced(CollectEntry& entry, const Peer& newcomer, const std::vector<Member>& members, Moment now);

/// Who wrote a log, if its first line is a whole header. One that names no peer is a server's.
std::optional<Peer> peer_in_first_line(std::string_view start, const std::string& otherwise);
/// Likewise, for a log of any form.
std::optional<Peer> peer_of_log(const std::shared_ptr<const File>& file, const std::string& otherwise);
bool has_end_record(const File& file);

}  // namespace tickscope::collect
