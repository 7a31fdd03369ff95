// The panels that keep no state of their own. Each is in the file of its name.
#pragma once

#include "ui/panels/context.h"

namespace tickscope::ui {

/// The right-hand end of the menu bar: the recording's name and health, and work in progress.
void draw_status(const Context& context);
/// The selected finding, and the selected body.
void draw_inspector(const Context& context);
void draw_body_inspector(const Context& context);
void draw_group_inspector(const Context& context);
void draw_link_inspector(const Context& context, Link link);
/// The selected message, and where the selected body is on each peer's screen.
void draw_message_inspector(const Context& context);
void draw_screen_lags(const Context& context);
void draw_peer_list(const Context& context);
/// The row above a match's viewport, which chooses the screens that it shows.
void draw_screen_bar(const Context& context);
void draw_body_history(const Context& context, BodyId id);
/// A section with a button to pin each. It is in the file of the body's history.
void draw_plot_buttons(const Context& context, std::span<const Plotted> plots);
void draw_watch_list(const Context& context);
void open_help(const Context& context);
void draw_help(const Context& context);

}  // namespace tickscope::ui
