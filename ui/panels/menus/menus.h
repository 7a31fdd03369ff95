// The commands of each menu, and the tests and builders that they share.
#pragma once

#include "ui/panels/menus/user_commands.h"

namespace tickscope::ui {

// Each is in the file of its name, and the Help menu is with the View menu.
std::vector<UserCommand> file_menu();
std::vector<UserCommand> edit_menu();
std::vector<UserCommand> selection_commands();
std::vector<UserCommand> layout_commands();
std::vector<UserCommand> screen_commands();
std::vector<UserCommand> view_menu();
std::vector<UserCommand> playback_menu();
std::vector<UserCommand> help_menu();

/// The tables are mostly lambdas that take this.
using C = const Context&;

inline bool has_document(C c) { return c.has_document(); }
inline bool has_draft(C c) { return c.draft() != nullptr; }
inline bool has_either(C c) { return has_document(c) || has_draft(c); }
inline bool has_loaded(C c) { return has_document(c) && !c.workspace().current().loading(); }
inline bool can_branch(C c) { return c.has_document() && c.workspace().branch_maker.obstacle().empty(); }
inline bool has_shots(C c) { return c.has_document() && c.workspace().current().shots.count() > 0; }
bool has_selected_shot(C c);

inline UserCommand separator(std::string menu) { return {.menu = std::move(menu)}; }
/// For a command that only issues this one.
std::function<void(C)> issuing(PanelCommand command);
/// A switch that needs a document.
UserCommand toggle(std::string id, std::string menu, std::string label, std::vector<std::string> keys,
                   const std::function<bool&(C)>& flag);

}  // namespace tickscope::ui
