// Tries hypotheses on every shot of a match, and keeps those that give the results which the server logged.
#pragma once

#include "engine/analysis/shots/inference/hypothesis.h"

namespace tickscope {

struct Inference {
  Hypothesis hypothesis;
  std::size_t explained = 0;     ///< Results that it gives, and that were not given without it.
  std::size_t contradicted = 0;  ///< The reverse.
  /// Others that do as well. The match cannot tell them from it.
  std::vector<Hypothesis> rivals;

  /// Whether so many results bear it out that chance is unlikely.
  bool is_firm() const { return explained >= 3 || hypothesis.shows_in_one_shot(); }
};

struct Theory {
  /// With fewer results than this, a recording is not a match to learn from.
  static constexpr std::size_t fewest_results = 5;

  std::vector<Inference> inferences;  ///< In the order in which they apply.
  std::size_t shots = 0;              ///< All that it was made from.
  std::size_t results = 0;            ///< The shots whose server logged a result that can be checked.
  std::size_t unexplained = 0;        ///< Those of them that even the inferences do not give.
  /// Whether hitboxes a little larger or smaller would give most of those.
  bool all_near_things = false;
  Pings pings;

  Assumptions assumptions() const;
};

using TheoryRef = std::shared_ptr<const Theory>;

/// It is empty, and cheap, if the logs as they stand give every result. `shots` are in order of tick. A clip
/// has that of the match which it was cut from.
TheoryRef theory_of(const Recording& recording, std::span<const Shot> shots, Progress& progress);

/// Whether the server logged a result that a test can check.
bool has_result(const Shot& shot);
/// For a shot that has one: whether a server of which this is assumed comes to it.
bool gives_result(const Past& past, const Shot& shot, const Assumptions& assumed);

}  // namespace tickscope
