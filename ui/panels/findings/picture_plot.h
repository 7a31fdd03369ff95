// A body's position against time, as a client drew it and as the server had it.
#pragma once

#include "engine/analysis/picture/excerpt.h"
#include "ui/panels/context.h"

namespace tickscope::ui {

/// With the snapshots along its foot. A click on it moves the playhead.
void draw_picture_plot(const Context& context, const PictureExcerpt& excerpt);

}  // namespace tickscope::ui
