// The panels that keep no state of their own. Each is in the file of its name.
#pragma once

#include "ui/panels/context.h"

namespace tickscope::ui {

/// The right-hand end of the menu bar: the recording's name and health, and work in progress.
void draw_status(const Context& context);
void draw_transport(const Context& context);
void draw_match(const Context& context);
void draw_branches(const Context& context);
void draw_body_inspector(const Context& context);
void draw_body_history(const Context& context, BodyId id);
void draw_glitch_list(const Context& context);
/// The selected glitch, at the head of the inspector. It is in glitch_list.cpp.
void draw_glitch_summary(const Context& context);
void draw_marks(const Context& context);
void draw_watches(const Context& context);
void draw_shot_inspector(const Context& context);
void draw_time_diagram(const Context& context, ShotFocus& focus);
void draw_help(const Context& context);

}  // namespace tickscope::ui
