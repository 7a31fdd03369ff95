#include "ui/panels/menus/user_commands.h"

#include <imgui_internal.h>

#include "ui/panels/widgets.h"

namespace tickscope::ui {
namespace {

const UserCommand& find_command(std::string_view id) {
  return *std::ranges::find(user_commands(), id, &UserCommand::id);
}

std::string tip_of(const Context& context, const UserCommand& command) {
  return command.label_now(context) + (command.keys.empty() ? "" : "   (" + command.keys_text() + ")");
}

bool draw_item(const Context& context, const UserCommand& command) {
  const std::string label = command.label_now(context);
  const std::string shown = shortened_text(label, em(26));
  const bool chosen =
      ImGui::MenuItem((inert_label(shown) + "###" + command.id).c_str(), command.keys_text().c_str(),
                      command.is_checked(context), command.is_enabled(context));
  context.mark("menu " + command.id);
  if (shown != label) tooltip(label);
  return chosen;
}

void draw_submenu(const Context& context, const std::string& name) {
  if (!ImGui::BeginMenu(name.c_str())) return context.mark("menu " + name);
  for (const UserCommand& command : user_commands()) {
    if (command.submenu == name && draw_item(context, command)) run_command(context, command.id);
  }
  ImGui::EndMenu();
}

void draw_recent_menu(const Context& context) {
  const std::vector<std::string>& recent = context.view.settings.recent;
  if (!ImGui::BeginMenu("Open recent", !recent.empty())) return;
  for (std::size_t i = 0; i < recent.size(); ++i) {
    ImGui::PushID(static_cast<int>(i));
    if (ImGui::MenuItem(inert_label(shortened_text(recent[i], em(32))).c_str()))
      context.issue(command::UseFile{FilePurpose::open, recent[i]});
    tooltip(recent[i]);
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
  tooltip(tip_of(context, command));
  if (clicked) run_command(context, id);
}

void flat_command_button(const Context& context, std::string_view id, const char* icon) {
  const UserCommand& command = find_command(id);
  ImGui::PushStyleColor(ImGuiCol_Button, 0U);
  ImGui::PushStyleColor(ImGuiCol_Text, command.is_checked(context) ? colors().accent : colors().muted);
  const bool clicked = ImGui::Button(icon);
  ImGui::PopStyleColor(2);
  context.mark(command.id);
  tooltip(tip_of(context, command));
  if (clicked) run_command(context, id);
}

void offer_command(const Context& context, std::string_view id, const std::function<void()>& first) {
  const UserCommand& command = find_command(id);
  if (!command.is_enabled(context) || !draw_item(context, command)) return;
  if (first) first();
  run_command(context, id);
}

Keys close_menus_on_escape(Keys keys) {
  // A dialog sees to its own closing.
  if (ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup) && ImGui::GetTopMostPopupModal() == nullptr &&
      std::erase(keys.pressed, "Escape") > 0)
    ImGui::ClosePopupToLevel(0, true);
  return keys;
}

void run_shortcuts(const Context& context) {
  if (ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) return;
  for (std::string key : context.keys.pressed) {
    const bool with_ctrl = key.starts_with("Ctrl+");
    if (ImGui::GetIO().WantTextInput && (!with_ctrl || key == "Ctrl+Z" || key == "Ctrl+A")) continue;
    // Up belongs to the lists, unless a game is running.
    if (key == "Up" && !(context.has_document() && context.workspace().live.running())) continue;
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
    std::string_view submenu;
    for (const UserCommand& command : user_commands()) {
      if (command.menu != menu) continue;
      if (const bool is_next = std::exchange(submenu, command.submenu) != command.submenu;
          !command.submenu.empty()) {
        if (is_next) draw_submenu(context, command.submenu);
        continue;
      }
      if (command.is_separator()) {
        ImGui::Separator();
        continue;
      }
      if (draw_item(context, command)) run_command(context, command.id);
      if (command.id == "open") draw_recent_menu(context);
    }
    ImGui::EndMenu();
  }
}

}  // namespace tickscope::ui
