// The logs of one play session, on one clock. A lone recording is a match of one peer.
#pragma once

#include "engine/store/match/clock.h"
#include "engine/store/recording.h"

namespace tickscope {

/// What a log's clock was worked out from, the surest first.
enum class ClockBasis : std::uint8_t {
  reference,  ///< The match keeps this log's time.
  messages,
  records,  ///< Inputs, corrections, shots or poses that both logs have, which bound it on both sides.
  ticks,    ///< Peers that count the same ticks.
  one_way,  ///< It is bounded on one side only, so it lines the logs up and gives no offset.
  none,
};
constexpr auto names_of(ClockBasis) {
  return std::array{"reference", "messages", "records", "ticks", "one_way", "none"};
}

/// What joining has found out about one peer. What cannot be told is empty.
struct PeerLink {
  LogClock clock{};  ///< Even without an offset, it is the best at hand for showing the logs together.
  ClockBasis basis = ClockBasis::reference;
  std::optional<double> offset_ms = 0;  ///< To add to its clock, at its first frame, to get the match's.
  std::optional<double> error_ms = 0;   ///< How far that may be off.
  std::optional<double> drift_ppm{};    ///< How much faster its clock runs.
  bool steady = true;                   ///< False if its clock jumped or changed its rate.
  std::string partner{};                ///< The other end of the link that the rest are of.
  std::optional<double> rtt_ms{};       ///< The median.
  std::optional<double> loss{};         ///< A share, of both ways together.
};

struct MatchPeer {
  std::string name;
  Role role = Role::server;
  Recording recording;
  PeerLink link{};

  /// A lone recording is named after its file, unless its header has a `peer`.
  static MatchPeer of(Recording recording);

  /// A frame's time on the match's clock.
  double match_ms(Tick tick) const { return link.clock.to_match(recording.time_ms(tick)); }
  double first_ms() const { return match_ms(recording.ticks().first); }
  double last_ms() const { return match_ms(recording.ticks().last); }
  /// Its last frame at or before a time of the match, or else its first.
  Tick tick_at(double match_time_ms) const;
  /// Its frame that goes with another peer's: the same tick between peers that count alike, and otherwise the
  /// one on its screen at that moment. Empty if its log does not cover that.
  std::optional<Tick> tick_with(const MatchPeer& other, Tick tick) const;
  /// Whether a marked gap may have taken records of this stretch of the match's time.
  bool has_gap(double from_ms, double to_ms) const;
  /// One sentence on how its clock was found, and how sure that is.
  std::string clock_text() const;
};

/// Like a Recording, one object serves one thread, and a copy may go to another.
struct Match {
  std::string name;
  /// The default peer comes first: the server, or else the first by name. The rest follow by name.
  std::vector<MatchPeer> peers;
  std::vector<std::string> missing{};  ///< Those that the logs exchange messages with, and that have no log.
  bool lone = false;                   ///< It is one recording, and no folder or match file.

  static Match of(Recording recording);

  const MatchPeer& main() const { return peers.front(); }
  const MatchPeer* find(std::string_view peer) const;
  /// The default one for no name. Throws InputError, listing the peers, for a name that none has.
  const MatchPeer& peer(const std::optional<std::string>& wanted) const;
  /// Such as "3 peers, clocks within 1 ms".
  std::string summary() const;
};

}  // namespace tickscope
