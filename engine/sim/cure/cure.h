// Searches for the smallest change to a replay that ends one glitch. docs/reference/cure.md gives the rules.
#pragma once

#include "engine/sim/cure/remedy.h"

namespace tickscope {

/// What came of one remedy.
struct Treatment {
  std::string_view remedy;  ///< As in JSON.
  std::string_view label;
  bool cured = false;
  bool finished = true;           ///< False if the time ran out before it cured or had been tried in full.
  cure::Edit edit;                ///< The smallest that cured, or else the last that was tried.
  std::string failure;            ///< Why that is no cure.
  double step_seconds = 0;        ///< With the cure, for one of the original's ticks.
  std::size_t glitches_left = 0;  ///< Others, which the replay had anyway.
  std::shared_ptr<const ReplayPlan> plan;  ///< The cured replay.

  /// Such as "the restitution of ball: from 1.1 to 0.9". Empty if nothing was tried.
  std::string change() const;
};

struct CureReport {
  std::vector<Treatment> treatments;   ///< The cures first, and the best of them first of all.
  double step_seconds = 0;             ///< Of the replay as it is.
  std::size_t nudges = 0;              ///< The nudged starts from which each cure holds.
  std::size_t nudges_tried = 0;        ///< With no remedy.
  std::size_t nudges_with_glitch = 0;  ///< Of those.
  bool out_of_time = false;

  const Treatment* best() const {
    return !treatments.empty() && treatments[0].cured ? treatments.data() : nullptr;
  }
  /// Any change at all may dodge a glitch that seldom comes.
  bool may_be_luck() const { return 3 * nudges_with_glitch < nudges_tried; }
  /// Such as "cured" or "not finished".
  std::string_view outcome_of(const Treatment& treatment) const;
  /// Such as "12 µs a tick, 1.3x as much".
  std::string cost_of(const Treatment& cure) const;
  /// How the cures were proven, or what to do if there is none.
  std::string summary() const;
};

/// The replay must have frames. Throws InputError for a capture, or if simulating the replay does not show
/// the glitch. That first simulation runs to its end, whatever the budget.
CureReport find_cures(const Recording& replay, const Glitch& glitch, const GlitchThresholds& thresholds,
                      const GameFactory& make_game, double budget_seconds, Progress& progress);

}  // namespace tickscope
