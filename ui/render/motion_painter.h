// The overlays that show a body's past and its extent: trails, onion skins, bounding boxes and centres of
// mass.
#pragma once

#include "ui/render/world_painter.h"

namespace tickscope::ui {

/// For the selected bodies, or else for every moving body in view, up to a few hundred.
void paint_past(Canvas& canvas, const Recording& recording, const Frame& frame,
                const std::set<BodyId>& selected, const Overlays& overlays);
/// A centre of mass is drawn only if the game logged what gives it.
void paint_extents(Canvas& canvas, const Frame& frame, const Overlays& overlays, const Header& header);
void paint_box(Canvas& canvas, const Bounds& box, const Pen& pen);

}  // namespace tickscope::ui
