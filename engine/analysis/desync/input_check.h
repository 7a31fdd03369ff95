// Compares the final inputs that the peers applied, tick by tick.
#pragma once

#include "engine/analysis/desync/desync.h"

namespace tickscope {

/// No record counts as no actions.
bool same_actions(const PlayerInput* a, const PlayerInput* b);

class InputCheck {
 public:
  explicit InputCheck(std::size_t peers) : peers_(peers) {}

  /// By peer, with null for one that has no say. Give it the ticks in order.
  void see(Tick tick, std::span<const PlayerInputs* const> inputs);
  /// Of the inputs seen so far. `last_step` is the tick whose inputs led to the frame in question.
  InputEvidence evidence(std::optional<Tick> last_step) const;
  /// Whether two peers logged different actions for a player at this tick.
  bool differ_at(Tick tick) const { return latest_ && latest_->tick == tick; }

 private:
  /// What one peer has logged of one player. A record that it lacks may be an input that it never got, or
  /// just one that it does not log.
  struct Tally {
    std::optional<std::string> held;
    bool held_is_stale = false;  ///< It has had no say since, as in a gap.
    std::size_t missing = 0;
    std::optional<InputMismatch> first_missing;
    /// It had logged this player before, and its latest input is not the one that it lacks.
    std::optional<InputMismatch> last_unexplained;
  };

  void see_player(Tick tick, const std::string& player, std::span<const PlayerInputs* const> inputs);
  bool shares_a_player(std::size_t peer) const;

  std::size_t peers_;
  std::map<std::string, std::vector<Tally>, std::less<>> players_;
  std::optional<InputMismatch> latest_;
  Tick first_{};
  std::size_t ticks_ = 0;
  bool without_guess_ = false;
};

}  // namespace tickscope
