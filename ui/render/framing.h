// What part of a world is worth showing.
#pragma once

#include "engine/analysis/glitches/glitch.h"
#include "engine/store/recording.h"

namespace tickscope::ui {

/// The moving bodies with the scenery around them. It leaves out what has fallen far away, and the far
/// reaches of ground that dwarfs everything on it.
Bounds overview_bounds(const Frame& whole);
/// The body, with every moving body that joints tie to it. Empty if it does not exist.
Bounds assembly_bounds(const Frame& frame, BodyId id);

/// Where it happened, unless it lasts so long that its worst moment may be far from where it starts.
inline std::optional<Vec2> brief_point(const Glitch& glitch) {
  return glitch.end_tick - glitch.tick <= 10 ? glitch.point : std::nullopt;
}
/// Its first body, where that was a tick before, and the place where it happened.
Bounds glitch_bounds(const Recording& recording, const Frame& frame, const Glitch& glitch);

}  // namespace tickscope::ui
