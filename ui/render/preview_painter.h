// Draws the small picture of a demo.
#pragma once

#include "engine/analysis/glitches/glitch.h"
#include "engine/analysis/shots/focus.h"
#include "ui/render/canvas.h"

namespace tickscope::ui {

/// Of the shot or the glitch, or else of the first frame.
void paint_preview(ImDrawList& list, const Fonts& fonts, ImVec2 corner, Vec2d size,
                   const Recording& recording, const std::optional<ShotFocus>& shot,
                   const std::optional<Glitch>& glitch);

}  // namespace tickscope::ui
