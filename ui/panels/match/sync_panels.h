// The panels of a match of peers: their values side by side, and their passes.
#pragma once

#include "ui/panels/context.h"

namespace tickscope::ui {

/// Whether they are in sync, and their final values and inputs at the playhead.
void draw_peer_values(const Context& context);
/// One peer's passes over the tick at the playhead.
void draw_pass_list(const Context& context);

/// Such as "Pass 3, rolled back".
std::string pass_title(const PassView& view);
ImU32 pass_color(const PassView& view);
/// Null, having said why, if there is nothing to show for the playhead.
const TickReport* report_to_show(const Context& context);

}  // namespace tickscope::ui
