// Draws the small picture of a demo.
#pragma once

#include "ui/model/previews.h"
#include "ui/render/canvas.h"

namespace tickscope::ui {

void paint_preview(ImDrawList& list, const Fonts& fonts, ImVec2 corner, Vec2d size, const Preview& preview);

}  // namespace tickscope::ui
