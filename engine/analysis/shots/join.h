// Joins each client's `fire` to the server's `shot`, and works out what the two have left out.
#pragma once

#include "engine/analysis/shots/flight/path.h"
#include "engine/store/match/match.h"

namespace tickscope {

/// What is known of a shot besides its own record.
struct ShotJoin {
  enum class Arrival : std::uint8_t {
    answered,
    never,
    unseen,  ///< The server's log is missing, or does not cover the time at which it was due.
  };

  IdTableRef ids;  ///< The judging log's, with any that only a client has.
  Arrival arrival = Arrival::answered;
  std::string peer{};      ///< The client that fired it. Empty if no log has its `fire`.
  TickRange peer_ticks{};  ///< In that log: from the fire to the end of any flight.
  std::optional<double> fired_ms{};
  Tick last_tick{};  ///< The last of the judging log that it needs.
  /// Every body that each side hit. Empty if that cannot be told.
  std::optional<std::vector<BodyId>> client_hits{};
  std::optional<std::vector<BodyId>> server_hits{};
  bool result_inferred = false;        ///< The server logged when it looked, and not what it found.
  bool other_pellets_arrived = false;  ///< Of a pellet that the server does not have.
  bool still_flying = false;
  /// A gap in either log took the frame that it was fired in, or some of its flight.
  bool in_gap = false;
  /// The match's projectiles, which a ray or a swing passes through. Null in a game where one has hit them.
  std::shared_ptr<const BodySet> passed{};
  std::shared_ptr<const FlightLog> flight{};  ///< Of a projectile.
  /// Where the `fire` differs from the shot.
  std::optional<Shape> client_shape{};
  std::optional<std::vector<BodyId>> client_ignore{};
  std::optional<std::uint32_t> client_mask{};
  std::vector<std::string> inferred{};  ///< The names of what was worked out and not logged.
  bool rtt_known = true;                ///< If not, the shot's `rtt_ms` is 0.
  /// Most of that client's fires are nothing like the shots of the same keys.
  bool from_another_match = false;
  /// Of a fire that no shot answers: what the server calls one that is just like it, and that has no fire.
  struct Twin {
    Key shooter;
    std::optional<Key> key;
  };
  std::optional<Twin> twin{};
  bool client_has_shooter = true;  ///< In the frame of a fire that no shot answers.
};

/// The server, or else the named peer or the default one.
const MatchPeer& judge_of(const Match& match, const std::optional<std::string>& peer = {});

/// Every attack of the match, in order of tick, as a shot to judge against the log of `judge`. Each has an
/// id, a round trip, and the shooter's side if that was logged.
///
/// `settled` are the first shots of an earlier call on the same growing log. They are not worked out again.
std::vector<Shot> shots_of(const Match& match, const MatchPeer& judge, Progress& progress,
                           std::span<const Shot> settled = {});
/// Those of a lone log's joined shots that more records are unlikely to change.
std::span<const Shot> settled_of(std::span<const Shot> shots, const Header& header);

/// Whether the logs hold enough to test it again: the server took it, and a projectile has a path and an end.
bool can_be_tested(const Shot& shot);

}  // namespace tickscope
