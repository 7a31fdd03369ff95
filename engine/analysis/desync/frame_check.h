// Compares the peers' final states at one tick, each as far as its log has a say.
#pragma once

#include "engine/analysis/desync/peer_cursor.h"
#include "engine/analysis/desync/state_diff.h"

namespace tickscope {

/// It refers to all that it is given, and notes in the report what it passes over.
class FrameCheck {
 public:
  /// What to make of a peer whose log shows no sign of a frame, and is not known to leave any out.
  enum class Silence : std::uint8_t { unchanged, unknown };

  struct Result {
    std::vector<PeerDifference> differences;
    std::vector<std::optional<std::string>> hashes;  ///< By peer. Empty unless they differ.
    std::optional<PeerDifference> velocity;
    std::vector<bool> compared;  ///< By peer: whether it had anything in common with another.
    StateDiff::Shared shared;
    bool hashed = false;
    bool has_unknown_field = false;  ///< See Desync.

    bool differs() const { return !differences.empty() || !hashes.empty(); }
  };

  FrameCheck(std::span<PeerCursor> peers, const DesyncOptions& options, DesyncReport& report);

  /// The peers must have been moved to the tick.
  Result at(Tick tick, Silence silence);
  std::optional<StateName> signed_zero();

 private:
  StateDiff::Scope scope_of(const PeerCursor& peer) const;
  StateDiff& diff_of(std::size_t a, std::size_t b);
  bool has_say(std::size_t peer, const StateName& name, bool is_set);
  /// False if something of B was left that A cannot vouch for.
  bool compare_pair(std::size_t a, std::size_t b, std::vector<StateName>& names, Result& result);
  void compare_states(Result& result);
  void compare_hashes(Result& result);
  PeerDifference with_values(StateName name);

  std::span<PeerCursor> peers_;
  const DesyncOptions* options_;
  DesyncReport* report_;
  Tick end_{};
  std::map<std::pair<std::size_t, std::size_t>, StateDiff> diffs_;
  Tick tick_{};
  Silence silence_ = Silence::unchanged;
  bool new_fields_count_ = false;
  bool had_near_miss_ = false;
};

}  // namespace tickscope
