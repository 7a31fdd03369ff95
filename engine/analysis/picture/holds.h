// Finds where one body's picture stood still while the server's moved on.
#pragma once

#include "engine/analysis/picture/comparison.h"

namespace tickscope::picture {

/// Snapshots come more often than this.
constexpr double longest_brief_ms = 200;

struct Hold {
  BodyId id{};
  Track* track = nullptr;
  Standstill still;  ///< Without any time in which the server's body stood too.
  TickRange ticks;   ///< To the frame that moved again.
  Vec2d point;
  double size = 0;  ///< How far the server's body went meanwhile.
  std::optional<double> lag_ms;
  /// It stopped in mid-move on the true path, and then jumped. Any other hold has innocent explanations, and
  /// counts only if the messages bear it out.
  bool certain = false;
  bool blends = true;     ///< It moved in the two frames before.
  bool unlogged = false;  ///< See Stay.

  double shown_ms() const { return still.resumed_ms - still.from_ms; }
};

/// Adds those that end in the time to look at.
void find_holds(const Comparison& sides, BodyId id, Track& track, std::vector<Hold>& holds);

}  // namespace tickscope::picture
