// Draws a shot's three views, and gives their legend.
#pragma once

#include "engine/analysis/shots/focus.h"
#include "ui/render/world_painter.h"

namespace tickscope::ui {

struct ShotLayers {
  bool client = true;
  bool server = true;
  bool present = true;
  bool history = false;  ///< The two frames that the server blended.
};

/// With `underneath`, that world is filled in, and the one at the shot's arrival is only outlined.
void paint_shot(Canvas& canvas, const ShotFocus& focus, const Header& header, const ShotLayers& layers,
                const Frame* underneath = nullptr);

/// How far the playhead is past a shot's arrival.
struct PlayheadOffset {
  double ms = 0;
  double ticks = 0;
};

std::vector<LegendEntry> shot_legend(const ShotFocus& focus, const ShotLayers& layers,
                                     std::optional<PlayheadOffset> playhead = {});

}  // namespace tickscope::ui
