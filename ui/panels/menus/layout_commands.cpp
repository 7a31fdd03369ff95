// The View menu's commands for the panels, the theme and the size of text.
#include <algorithm>

#include "ui/panels/menus/menus.h"

namespace tickscope::ui {
namespace {

UserCommand panel_switch(std::string id, std::string label, std::string key, bool Settings::* folded) {
  const auto is_shown = [folded](C c) { return !(c.view.settings.*folded) && !c.view.modes.world_only; };
  const auto run = [folded, is_shown](C c) {
    c.view.settings.*folded = is_shown(c);
    c.view.modes.world_only = false;
  };
  return {std::move(id), "View", std::move(label), {std::move(key)}, run, has_document, is_shown};
}

auto resizing_text(float step) {
  return
      [step](C c) { c.view.settings.text_size = std::clamp(c.view.settings.text_size + step, 0.5F, 2.0F); };
}

void reset_layout(C c) {
  Settings& settings = c.view.settings;
  settings = {.light = settings.light, .overlays = settings.overlays, .recent = settings.recent};
  c.view.modes.world_only = false;
}

}  // namespace

std::vector<UserCommand> layout_commands() {
  return {separator("View"),
          panel_switch("left panel", "The left panel", "Ctrl+1", &Settings::left_folded),
          panel_switch("timeline panel", "The timeline", "Ctrl+2", &Settings::bottom_folded),
          panel_switch("right panel", "The right panel", "Ctrl+3", &Settings::right_folded),
          toggle("world only", "View", "The world fills the window", {"F11"},
                 [](C c) -> bool& { return c.view.modes.world_only; }),
          separator("View"),
          {"light",
           "View",
           "Light theme",
           {},
           [](C c) { c.view.settings.light = !c.view.settings.light; },
           nullptr,
           [](C c) { return c.view.settings.light; }},
          {"larger", "View", "Larger text", {"Ctrl+="}, resizing_text(0.125F)},
          {"smaller", "View", "Smaller text", {"Ctrl+-"}, resizing_text(-0.125F)},
          {"reset layout", "View", "Reset the panels and the text's size", {}, reset_layout}};
}

}  // namespace tickscope::ui
