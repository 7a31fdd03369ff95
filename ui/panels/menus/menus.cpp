#include "ui/panels/menus/menus.h"

#include "ui/panels/findings/shot_panels.h"

namespace tickscope::ui {

bool has_selected_shot(C c) { return selected_shot(c) != nullptr; }

std::function<void(C)> issuing(PanelCommand command) {
  return [command = std::move(command)](C c) { c.issue(command); };
}

UserCommand toggle(std::string id, std::string menu, std::string label, std::vector<std::string> keys,
                   const std::function<bool&(C)>& flag) {
  return {std::move(id),
          std::move(menu),
          std::move(label),
          std::move(keys),
          [flag](C c) { flag(c) = !flag(c); },
          has_document,
          flag};
}

const std::vector<UserCommand>& user_commands() {
  static const std::vector<UserCommand> table = [] {
    std::vector<UserCommand> all;
    for (const auto menu : {file_menu, edit_menu, selection_commands, screen_commands, view_menu,
                            layout_commands, playback_menu, help_menu})
      std::ranges::move(menu(), std::back_inserter(all));
    return all;
  }();
  return table;
}

}  // namespace tickscope::ui
