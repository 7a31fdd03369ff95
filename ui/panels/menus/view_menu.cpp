// The View and Help menus' commands.
#include "ui/panels/menus/menus.h"

namespace tickscope::ui {
namespace {

LayerNames layers_drawn(C c) { return c.workspace().drawings.layers(); }

bool shows_any_layer(C c) {
  return c.has_document() && !std::ranges::includes(c.workspace().hidden_layers, layers_drawn(c));
}

}  // namespace

std::vector<UserCommand> view_menu() {
  std::vector<UserCommand> commands{{"frame",
                                     "View",
                                     "Frame the selection",
                                     {"F"},
                                     issuing(command::FrameView{Framing::selection}),
                                     has_either},
                                    {"frame all",
                                     "View",
                                     "Frame everything",
                                     {"Shift+F"},
                                     issuing(command::FrameView{Framing::everything}),
                                     has_either},
                                    toggle("follow body", "View", "Follow the selected body", {"Ctrl+F"},
                                           [](C c) -> bool& { return c.view.modes.follow_body; }),
                                    toggle("measure", "View", "Measure with the ruler", {"R"},
                                           [](C c) -> bool& { return c.view.modes.measuring; }),
                                    separator("View"),
                                    {"impact",
                                     "View",
                                     "Zoom to the shot's impact",
                                     {"Z"},
                                     issuing(command::FrameView{Framing::impact}),
                                     has_selected_shot},
                                    toggle("side by side", "View", "A shot's views side by side", {"B"},
                                           [](C c) -> bool& { return c.view.side_by_side; }),
                                    toggle("history", "View", "A shot's two history frames", {"H"},
                                           [](C c) -> bool& { return c.view.layers.history; }),
                                    separator("View")};
  for (const OverlayInfo& overlay : overlay_infos) {
    commands.push_back(toggle(std::string("show ") + overlay.label, "View", overlay.label, {},
                              [flag = overlay.flag](C c) -> bool& { return c.view.overlays.*flag; }));
    if (overlay.key != nullptr) commands.back().keys = {overlay.key};
    commands.back().submenu = "Overlays";
  }
  commands.push_back(
      {"drawing",
       "View",
       "The game's own drawing",
       {},
       [](C c) { c.workspace().hidden_layers = shows_any_layer(c) ? layers_drawn(c) : LayerNames(); },
       [](C c) { return c.has_document() && !layers_drawn(c).empty(); },
       shows_any_layer});
  commands.back().submenu = "Overlays";
  return commands;
}

std::vector<UserCommand> help_menu() {
  return {{"palette", "Help", "Find a command", {"Ctrl+P"}, issuing(command::OpenPalette{})},
          {"help", "Help", "Keys and mouse", {"F1"}, issuing(command::OpenHelp{})}};
}

}  // namespace tickscope::ui
