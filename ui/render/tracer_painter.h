// Draws the fading trace of shots during playback.
#pragma once

#include <functional>

#include "engine/analysis/shots/verdict.h"
#include "tickscope/model/shot.h"
#include "ui/render/world_painter.h"

namespace tickscope::ui {

/// What the server made of a ray. It tested the past, so the world that is drawn cannot tell.
struct TracerEnd {
  std::optional<BodyId> hit;
  std::optional<double> distance{};
  std::optional<BodyId> disputed{};  ///< The target, if the shooter saw otherwise.
  const char* result = "";
  ImU32 result_color = 0;

  static TracerEnd of(const Verdict& verdict);
  static TracerEnd as_logged(const Shot& shot) { return {shot.server ? shot.server->hit : std::nullopt}; }
};

/// Those of the shots that were fired just before this frame: a ray up to what stops it, and a swing's shape.
/// A projectile needs none, since it is a body. With no `end_of` the frame is a player's own screen, and each
/// ray stops at what it meets there.
void paint_tracers(Canvas& canvas, const Frame& frame, std::span<const Shot> shots, double tick_hz,
                   const std::function<TracerEnd(const Shot&)>& end_of);

}  // namespace tickscope::ui
