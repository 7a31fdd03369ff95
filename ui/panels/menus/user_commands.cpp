#include "ui/panels/menus/user_commands.h"

#include "ui/panels/widgets.h"

namespace tickscope::ui {
namespace {

const UserCommand& find_command(std::string_view id) {
  return *std::ranges::find(user_commands(), id, &UserCommand::id);
}

void draw_recent_menu(const Context& context) {
  const std::vector<std::string>& recent = context.view.settings.recent;
  if (!ImGui::BeginMenu("Open recent", !recent.empty())) return;
  for (std::size_t i = 0; i < recent.size(); ++i) {
    ImGui::PushID(static_cast<int>(i));
    if (ImGui::MenuItem(inert_label(shortened_text(recent[i], em(32))).c_str()))
      context.issue(command::UseFile{FilePurpose::open, recent[i]});
    ImGui::PopID();
  }
  ImGui::EndMenu();
}

}  // namespace

std::string UserCommand::keys_text() const {
  std::string all;
  for (const std::string& key : keys) all.append(all.empty() ? "" : "  or  ").append(key);
  return all;
}

void run_command(const Context& context, std::string_view id) {
  const UserCommand& command = find_command(id);
  if (command.is_enabled(context)) context.session.services().attempt([&] { command.run(context); });
}

void command_button(const Context& context, std::string_view id, const std::string& label, bool lit) {
  const UserCommand& command = find_command(id);
  ImGui::BeginDisabled(!command.is_enabled(context));
  const bool clicked = button(context, label, lit || command.is_checked(context), command.id);
  ImGui::EndDisabled();
  tooltip(command.keys.empty() ? command.label : command.label + "   (" + command.keys_text() + ")");
  if (clicked) run_command(context, id);
}

void run_shortcuts(const Context& context) {
  if (ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) return;
  for (std::string key : context.keys.pressed) {
    const bool with_ctrl = key.starts_with("Ctrl+");
    if (ImGui::GetIO().WantTextInput && (!with_ctrl || key == "Ctrl+Z")) continue;
    // Shift crouches, and letters near WASD get brushed, so a player is left only these.
    if (context.input_goes_to_game() && !with_ctrl) {
      if (key.starts_with("Shift+")) key.erase(0, 6);
      if (key != "Escape" && key != "Space" && key != "F1" && key != "M" && key != "-" && key != "=")
        continue;
    }
    for (const UserCommand& command : user_commands()) {
      if (std::ranges::count(command.keys, key) > 0) run_command(context, command.id);
    }
  }
}

void draw_menus(const Context& context) {
  for (const char* menu : {"File", "Edit", "View", "Playback", "Help"}) {
    const bool open = ImGui::BeginMenu(menu);
    if (!open) {
      context.mark(menu);
      continue;
    }
    for (const UserCommand& command : user_commands()) {
      if (command.menu != menu) continue;
      if (command.is_separator()) {
        ImGui::Separator();
        continue;
      }
      const bool checked = command.is_checked(context);
      const bool chosen = ImGui::MenuItem(command.label.c_str(), command.keys_text().c_str(), checked,
                                          command.is_enabled(context));
      context.mark("menu " + command.id);
      if (chosen) run_command(context, command.id);
      if (command.id == "open") draw_recent_menu(context);
    }
    ImGui::EndMenu();
  }
}

}  // namespace tickscope::ui
