// Finds the first frame in which the peers of a rollback or lockstep match differ, and why.
#pragma once

#include "engine/store/match/match.h"
#include "engine/store/passes/pass_index.h"

namespace tickscope {

/// The first that fits wins.
enum class DesyncCause : std::uint8_t {
  initial_state,
  inputs,
  not_restored,
  hidden,
  order,
  precision,
  rules,
  unexplained
};
constexpr auto names_of(DesyncCause) {
  return std::array{"initial_state", "inputs",    "not_restored", "hidden",
                    "order",         "precision", "rules",        "unexplained"};
}

struct DesyncOptions {
  double tolerance = 0;
  std::set<std::string, std::less<>> ignored{};  ///< Names of fields, or `hash`.
};

/// One value of a frame.
struct StateName {
  /// Velocities in a frame's rows are evidence, and peers are not compared by them.
  enum class Part : std::uint8_t { exists, pose, field, velocity, hash };

  Part part = Part::field;
  std::optional<Key> body{};  ///< Empty for the world's.
  std::string field{};
  std::string body_label{};
};

/// Every list that is "by peer" is in the order of `DesyncReport::peers`.
struct PeerDifference : StateName {
  std::vector<std::optional<FieldValue>> values{};  ///< By peer. Empty for one that has no say.
};

struct InputMismatch {
  Tick tick{};
  std::string player;
  /// By peer. Empty for one that has no say. One that logged none here has no `actions`.
  std::vector<std::optional<PlayerInput>> inputs;
};

struct InputEvidence {
  std::optional<InputMismatch> latest;
  Tick first{};                ///< Of any mismatch.
  std::size_t ticks = 0;       ///< How many have one.
  bool without_guess = false;  ///< In one of them, two peers differ though neither had guessed.
  /// By peer: the players whose inputs another peer logs, and it does not, or only at some ticks.
  std::vector<std::vector<std::string>> unlogged, patchy;
  std::vector<bool> logs_any;  ///< By peer.
};

/// Something that a rollback left behind.
struct RestoreFault {
  enum class Kind : std::uint8_t { wrong_restore, two_results };

  Kind kind = Kind::wrong_restore;
  std::size_t peer = 0;
  Tick tick{};  ///< Of the restored frame, or of the two results.
  Rollback rollback;
  StateName name;
  FieldValue before;  ///< The saved value, or the first result.
  FieldValue after;
};

struct Desync {
  /// The rollback that began a peer's last pass over the tick.
  struct LastRollback {
    Rollback rollback;
    bool restore_logged = false;
  };

  Tick tick{};
  DesyncCause cause = DesyncCause::rules;
  std::vector<PeerDifference> differences;
  std::vector<std::optional<std::string>> hashes;  ///< By peer.
  std::vector<std::size_t> odd_ones;  ///< The peers that differ from a majority, if there is one.
  std::string explanation;

  // The evidence from which the explanation is made.
  std::vector<std::size_t> starting;   ///< The peers whose first frame this is, if it is they that differ.
  std::vector<std::size_t> after_gap;  ///< Likewise, those that have not agreed with another since a gap.
  bool has_unknown_field = false;      ///< A field changed here that a gap has left unknown on another peer.
  std::optional<Tick> last_agreed;     ///< The latest frame that all were compared in.
  std::optional<Tick> last_hash_agreed;
  std::vector<std::size_t> unchanged;      ///< The peers whose logs show no sign of a frame here.
  std::optional<PeerDifference> velocity;  ///< One that differs in this frame or the one before.
  std::optional<StateName> signed_zero;    ///< A value that is 0 on one peer and -0 on another.
  InputEvidence inputs;
  std::optional<RestoreFault> restore;                 ///< One that can explain it.
  std::optional<RestoreFault> other_restore;           ///< One that came later, or did no harm that shows.
  std::vector<std::optional<LastRollback>> rollbacks;  ///< By peer.

  bool hashes_differ() const;
  /// The one peer that the evidence points at, if there is one.
  std::optional<std::size_t> suspect() const;
};

struct ComparedPeer {
  std::string name;
  TickRange ticks;
  RollbackSummary rollbacks;
  std::optional<TickRange> compared{};
  bool leaves_out_frames = false;
  std::int64_t frames_left_out = 0;
  std::optional<TickRange> damaged{};  ///< From the first tick that a gap kept from comparing to the last.
};

struct DesyncReport {
  using FieldTicks = std::map<std::string, Tick, std::less<>>;
  /// What the peers had in common, up to any desync.
  struct Coverage {
    std::optional<TickRange> ticks;  ///< Empty if there was nothing to compare.
    std::int64_t frames = 0;
    std::int64_t hashes = 0;
    std::size_t bodies = 0;  ///< The most in any frame, like `fields`.
    std::size_t fields = 0;
  };

  std::vector<ComparedPeer> peers;
  Coverage compared;
  std::optional<Desync> desync;
  /// Between the other peers, after the lowest of the `confirm` ticks, as when one peer has left.
  std::optional<Tick> later_difference;
  InputEvidence inputs;
  FieldTicks unshared_fields;              ///< Each with the first tick that has it.
  std::optional<Tick> hashes_passed_over;  ///< From here on, since numbers differ within the tolerance.
  std::string summary;                     ///< What was compared, or why nothing could be.
  std::vector<std::string> remarks;        ///< What was not compared, and the like.

  bool same() const { return !desync && compared.ticks; }
};

/// Those with the role `peer`.
std::vector<const MatchPeer*> lockstep_peers(const Match& match);
inline bool can_desync(const Match& match) { return lockstep_peers(match).size() >= 2; }

/// Throws InputError, saying which command to use, unless it `can_desync`. Its memory does not grow with the
/// match's length.
DesyncReport find_desync(const Match& match, const DesyncOptions& options, Progress& progress);

}  // namespace tickscope
