// Everything that the user can ask for. Menus, shortcuts, tooltips, the palette and the F1 sheet come from
// one table.
#pragma once

#include "ui/panels/context.h"

namespace tickscope::ui {

struct UserCommand {
  std::string id;
  std::string menu;
  std::string label;
  std::vector<std::string> keys;
  std::function<void(const Context&)> run;
  std::function<bool(const Context&)> enabled;  ///< Null for always.
  std::function<bool(const Context&)> checked;  ///< Null unless it is a switch.

  bool is_separator() const { return id.empty(); }
  bool is_enabled(const Context& context) const { return !enabled || enabled(context); }
  bool is_checked(const Context& context) const { return checked && checked(context); }
  std::string keys_text() const;
};

const std::vector<UserCommand>& user_commands();
/// Runs it if it is enabled.
void run_command(const Context& context, std::string_view id);
/// A button with the command's tooltip, greyed when the command is.
void command_button(const Context& context, std::string_view id, const std::string& label, bool lit = false);
void run_shortcuts(const Context& context);
void draw_menus(const Context& context);

}  // namespace tickscope::ui
