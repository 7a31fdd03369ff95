// The server's messages to one client, read a few seconds at a time, and what they say of a stall.
#pragma once

#include "engine/analysis/picture/picture_fault.h"
#include "engine/store/match/traffic.h"

namespace tickscope::picture {

/// A time in which a picture stood, on the match's clock.
struct Standstill {
  double from_ms = 0;
  double until_ms = 0;    ///< Its last frame.
  double resumed_ms = 0;  ///< The frame after that.
  double frame_ms = 0;
};

/// The messages of one kind.
struct Stream {
  std::string kind;
  std::vector<Journey> journeys;     ///< In the order in which they were sent.
  std::vector<std::size_t> newest;   ///< Those that nothing overtook, which is also their order of arrival.
  std::vector<double> overtaken_ms;  ///< When the others arrived.
  MessagesLogged logged = MessagesLogged::none;
  double interval_ms = 0;
  double delay_ms = 0;  ///< The median, or 0 without both ends.
  bool regular = false;
};

/// It refers to the peers.
class SnapshotLog {
 public:
  SnapshotLog(const MatchPeer& server, const MatchPeer& client) : server_(&server), client_(&client) {}

  /// Those of this time and some more, the most frequent first. They are valid until the next call.
  std::span<const Stream> streams(double from_ms, double to_ms);

  struct Explanation {
    MessagesLogged logged = MessagesLogged::none;
    std::optional<SnapshotWait> wait;
    double delay_ms = 0;
    double last_arrival_ms = 0;  ///< Before the wait.
  };
  /// Finds the wait for a message that is long enough to have caused it, and that ended with it.
  Explanation explain(const Standstill& still);
  /// Whether a message arrived in this time after a later one of its kind.
  bool reordered(double from_ms, double to_ms);

 private:
  void read(double from_ms, double to_ms);

  const MatchPeer* server_;
  const MatchPeer* client_;
  std::optional<std::pair<double, double>> covered_ms_;
  std::vector<Stream> streams_;
};

}  // namespace tickscope::picture
