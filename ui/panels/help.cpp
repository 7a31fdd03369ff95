#include "ui/panels/menus/user_commands.h"
#include "ui/panels/panels.h"
#include "ui/panels/widgets.h"

namespace tickscope::ui {
namespace {

void entry(std::string_view keys, std::string_view what) {
  const float start = ImGui::GetCursorPosX();
  text(keys, colors().accent);
  ImGui::SameLine();
  ImGui::SetCursorPosX(start + em(9.5F));
  text(what);
}

void list_menus(const Context& context, std::initializer_list<const char*> menus) {
  for (const char* menu : menus) {
    section(context, menu);
    for (const UserCommand& command : user_commands()) {
      if (command.menu == menu && !command.keys.empty()) entry(command.keys_text(), command.label);
    }
  }
}

}  // namespace

void open_help(const Context& context) {
  ImGui::OpenPopup("Keys and mouse");
  if (context.has_document()) context.workspace().playback.pause();
}

void draw_help(const Context& context) {
  const ImGuiViewport& screen = *ImGui::GetMainViewport();
  ImGui::SetNextWindowPos(screen.GetCenter(), ImGuiCond_Always, {0.5F, 0.5F});
  ImGui::SetNextWindowSize({std::min(em(78), screen.Size.x - em()), std::min(em(46), screen.Size.y - em())});
  bool open = true;
  if (!ImGui::BeginPopupModal("Keys and mouse", &open, ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove))
    return;
  ImGui::Dummy({});
  context.mark("help sheet");
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {ImGui::GetStyle().ItemSpacing.x, em(0.25F)});
  if (ImGui::BeginTable("columns", std::clamp(static_cast<int>(ImGui::GetWindowWidth() / em(25)), 1, 3))) {
    ImGui::TableNextColumn();
    list_menus(context, {"Playback", "Help"});
    section(context, "Mouse and lists");
    entry("Wheel", "Zoom about the cursor");
    entry("Right or middle drag", "Pan");
    entry("Click, or drag a box", "Select. With Ctrl or Shift, add");
    entry("Shift and drag", "Select a range on the timeline");
    entry("Right click", "A menu, or copy a text");
    entry("Up  and  Down", "Move through a list");
    ImGui::TableNextColumn();
    list_menus(context, {"File", "Edit"});
    ImGui::TableNextColumn();
    list_menus(context, {"View"});
    section(context, "Playing");
    entry("W A S D", "Move; in the sandbox, drive motors");
    entry("Mouse", "Aim and fire, or use the tool");
    entry("Shift  or  C", "Crouch");
    entry("Q  and  E", "Previous and next weapon");
    ImGui::EndTable();
  }
  ImGui::PopStyleVar();
  if (!ImGui::IsWindowAppearing() && (context.keys.has("Escape") || context.keys.has("F1")))
    ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
}

}  // namespace tickscope::ui
