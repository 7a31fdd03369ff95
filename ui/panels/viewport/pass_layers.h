// What the viewport paints of one pass of a rollback game.
#pragma once

#include "ui/panels/context.h"

namespace tickscope::ui {

/// The pass that is being viewed, in place of the world. It returns the legend.
std::vector<LegendEntry> paint_viewed_pass(const Context& context, Canvas& canvas, const PassView& view);

}  // namespace tickscope::ui
