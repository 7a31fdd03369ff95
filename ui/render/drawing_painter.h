// Draws the game's own `draw` layers.
#pragma once

#include "engine/store/draw_log.h"
#include "ui/render/canvas.h"

namespace tickscope::ui {

/// `log` is the recording's own. It keeps what it has read, so this is cheap enough for every frame.
void paint_drawings(Canvas& canvas, const Recording& recording, const DrawLog& log, Tick tick,
                    const LayerNames& hidden);
/// For one still picture: it first reads all of the recording's notes up to the tick.
void paint_drawings(Canvas& canvas, const Recording& recording, Tick tick, const LayerNames& hidden = {});

}  // namespace tickscope::ui
