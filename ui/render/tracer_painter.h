// Draws the fading trace of shots during playback.
#pragma once

#include "tickscope/model/shot.h"
#include "ui/render/world_painter.h"

namespace tickscope::ui {

/// Those of the shots that were fired just before this frame: a ray up to what stops it, and a swing's shape.
/// A projectile needs none, since it is a body.
void paint_tracers(Canvas& canvas, const Frame& frame, std::span<const Shot> shots, double tick_hz);

}  // namespace tickscope::ui
