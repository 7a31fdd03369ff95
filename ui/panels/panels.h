// The panels that keep no state of their own. Each is in the file of its name.
#pragma once

#include "ui/panels/context.h"

namespace tickscope::ui {

/// The right-hand end of the menu bar: the recording's name and health, and work in progress.
void draw_status(const Context& context);
/// The selected finding, and the selected body.
void draw_inspector(const Context& context);
void draw_body_inspector(const Context& context);
void draw_body_history(const Context& context, BodyId id);
void draw_watch_list(const Context& context);
void open_help(const Context& context);
void draw_help(const Context& context);

}  // namespace tickscope::ui
