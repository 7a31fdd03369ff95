// The View menu's commands for the screens of a match.
#include "ui/panels/menus/menus.h"

namespace tickscope::ui {
namespace {

bool has_screens(C c) { return c.has_document() && c.workspace().screens.chosen() != nullptr; }

UserCommand screen_mode(std::string id, std::string label, std::string key, Screens::Mode mode) {
  // A selected shot is drawn in place of the world, and has a ghost of its own.
  const auto is_on = [mode](C c) {
    return has_screens(c) && c.workspace().screens.mode == mode &&
           !(mode == Screens::Mode::ghost && has_selected_shot(c));
  };
  const auto run = [mode, is_on](C c) {
    c.workspace().screens.mode = is_on(c) ? Screens::Mode::hidden : mode;
    if (mode == Screens::Mode::ghost && has_selected_shot(c)) c.workspace().selection.drop_finding();
  };
  return {std::move(id), "View", std::move(label), {std::move(key)}, run, has_screens, is_on};
}

}  // namespace

std::vector<UserCommand> screen_commands() {
  return {screen_mode("screen ghost", "A peer's screen as a ghost", "Shift+G", Screens::Mode::ghost),
          screen_mode("screen beside", "Peers' screens side by side", "Shift+B", Screens::Mode::side_by_side),
          screen_mode("screen alone", "A peer's screen alone", "Shift+A", Screens::Mode::alone),
          {"next peer",
           "View",
           "The next peer's screen",
           {"P"},
           [](C c) { c.workspace().screens.choose_next(1); },
           has_screens},
          {"previous peer",
           "View",
           "The previous peer's screen",
           {"Shift+P"},
           [](C c) { c.workspace().screens.choose_next(-1); },
           has_screens},
          separator("View")};
}

}  // namespace tickscope::ui
