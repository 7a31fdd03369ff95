// Draws one side's projectile: its path, the server's steps, and its place at the closest approach.
#pragma once

#include "engine/analysis/shots/focus.h"
#include "ui/render/canvas.h"

namespace tickscope::ui {

void paint_flight(Canvas& canvas, const FlightView& flight, Side side);
/// The server's step that went through the target, if that is the shot's cause. It goes over all else.
void paint_step_over(Canvas& canvas, const ShotFocus& focus, const Header& header);

}  // namespace tickscope::ui
