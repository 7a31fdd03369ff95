// What the viewport paints of the world at the playhead, and the words that it puts over it.
#pragma once

#include "ui/panels/context.h"
#include "ui/panels/viewport/world_picker.h"

namespace tickscope::ui {

/// Returns its legend.
std::vector<LegendEntry> paint_world(const Context& context, Canvas& canvas, BodyLooks& looks,
                                     const WorldPicker& hovered, bool close_enough_for_contacts);
/// The game's status at the top, and a hint at the foot. Returns how far up from there the hint reaches.
double paint_banner(const Context& context, Canvas& canvas, const std::string& tool_hint);

}  // namespace tickscope::ui
