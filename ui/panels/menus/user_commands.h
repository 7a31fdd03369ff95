// Everything that the user can ask for. Menus, shortcuts, tooltips, the palette and the F1 sheet come from
// one table.
#pragma once

#include "ui/panels/context.h"

namespace tickscope::ui {

struct UserCommand {
  std::string id;
  std::string menu;  ///< "Selection" is no menu of the bar: its commands are in the menu of a right click.
  std::string label;
  std::vector<std::string> keys;
  std::function<void(const Context&)> run;
  std::function<bool(const Context&)> enabled;  ///< Null for always.
  std::function<bool(const Context&)> checked;  ///< Null unless it is a switch.
  std::string submenu{};
  /// For a label that depends on the state. May be null.
  std::function<std::string(const Context&)> label_in{};

  bool is_separator() const { return id.empty(); }
  bool is_enabled(const Context& context) const { return !enabled || enabled(context); }
  bool is_checked(const Context& context) const { return checked && checked(context); }
  std::string keys_text() const;
  std::string label_now(const Context& context) const { return label_in ? label_in(context) : label; }
};

const std::vector<UserCommand>& user_commands();
/// Runs it if it is enabled.
void run_command(const Context& context, std::string_view id);
/// A button with the command's tooltip, greyed when the command is.
void command_button(const Context& context, std::string_view id, const std::string& label, bool lit = false);
/// For the menu bar. It has no background, and is dim unless the command is checked.
void flat_command_button(const Context& context, std::string_view id, const char* icon);
/// An item of a menu. One that is not enabled is left out. `first` is called before it is run.
void offer_command(const Context& context, std::string_view id, const std::function<void()>& first = {});
/// Returns the keys that are left for the rest of the window.
Keys close_menus_on_escape(Keys keys);
void run_shortcuts(const Context& context);
void draw_menus(const Context& context);

}  // namespace tickscope::ui
