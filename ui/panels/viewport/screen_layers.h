// What the viewport paints of peers' screens.
#pragma once

#include "ui/panels/context.h"

namespace tickscope::ui {

/// Over the world, for the screens that are shown. It adds to the legend.
void paint_screen_ghosts(const Context& context, Canvas& canvas, std::vector<LegendEntry>& legend);
/// One screen, in place of the world.
void paint_screen(const Context& context, Canvas& canvas, const Screens::Screen& screen,
                  std::optional<BodyId> hovered);

}  // namespace tickscope::ui
