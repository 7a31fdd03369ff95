// The peers of a match, as JSON and as a table.
#pragma once

#include "engine/format/json/writer.h"
#include "engine/store/match/match.h"

namespace tickscope {

void write_peers(JsonWriter& json, const Match& match);

/// Plain text, with "-" for what cannot be told.
struct PeerTexts {
  std::string ticks;
  std::string rtt;
  std::string loss;
  std::string offset;
  std::string sureness;  ///< Such as "within 1 ms".

  explicit PeerTexts(const MatchPeer& peer);
};

/// The first row is the heading.
std::vector<std::vector<std::string>> peer_rows(const Match& match);
/// A sentence for each log that is missing or ends early, and each clock that is in doubt.
std::vector<std::string> peer_remarks(const Match& match);

}  // namespace tickscope
