#include "ui/panels/mark_list.h"

#include <fmt/core.h>
#include <imgui.h>
#include <imgui_stdlib.h>

#include "ui/panels/list_rows.h"
#include "ui/panels/menus/user_commands.h"
#include "ui/panels/widgets.h"
#include "ui/render/imgui_version.h"

namespace tickscope::ui {

namespace {

/// `latest` is the last mark up to the playhead, or -1.
void step_with_keys(const Context& context, const std::vector<Mark>& marks, int latest) {
  const Tick now = context.workspace().playhead.tick();
  const auto selected = [&] {
    const bool goes_up = context.keys.has("Up");
    return goes_up ? static_cast<int>(std::ranges::lower_bound(marks, now, {}, &Mark::tick) - marks.begin())
                   : latest;
  };
  const ListRows rows(context, "marks", static_cast<int>(marks.size()), {.selected = selected});
  if (ImGui::IsWindowHovered(ImGuiHoveredFlags_ChildWindows) && ImGui::IsMouseClicked(ImGuiMouseButton_Left))
    rows.take_keys();
  if (!rows.chosen()) return;
  context.workspace().playback.seek(marks[rows.chosen()->row].tick);
  const float row_height = ImGui::GetFrameHeight() + 2 * ImGui::GetStyle().CellPadding.y;
  ImGui::SetScrollY(
      std::max(0.0F, static_cast<float>(rows.chosen()->row) * row_height - ImGui::GetWindowHeight() / 2));
}

}  // namespace

void MarkList::draw(const Context& context) {
  Workspace& workspace = context.workspace();
  const std::vector<Mark>& marks = workspace.current().marks.all();
  command_button(context, "mark", "Mark this tick");
  if (marks.empty())
    wrapped("A mark is a note on the timeline. It is saved with the recording.", colors().muted);
  if (!ImGui::BeginTable("marks", 3, ImGuiTableFlags_ScrollY)) return;
  ImGui::TableSetupColumn("tick", ImGuiTableColumnFlags_WidthFixed);
  ImGui::TableSetupColumn("text", ImGuiTableColumnFlags_WidthStretch);
  ImGui::TableSetupColumn("delete", ImGuiTableColumnFlags_WidthFixed, em(2));
  std::optional<int> to_delete;
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(marks.size()),
                ImGui::GetFrameHeight() + 2 * ImGui::GetStyle().CellPadding.y);
  const auto fresh =
      static_cast<int>(std::ranges::upper_bound(marks, workspace.playhead.tick(), {}, &Mark::tick) -
                       marks.begin()) -
      1;
  const bool naming = std::exchange(start_naming_, false) && fresh >= 0;
  if (naming) compat::always_list(clipper, fresh);
  step_with_keys(context, marks, fresh);
  while (clipper.Step()) {
    for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
      Mark mark = marks[i];
      ImGui::PushID(i);
      ImGui::TableNextColumn();
      if (button(context, fmt::format("{}", mark.tick), mark.tick == workspace.playhead.tick(),
                 fmt::format("mark {}", i)))
        workspace.playback.seek(mark.tick);
      ImGui::TableNextColumn();
      if (mark.simulated) {
        fitted(mark.text, colors().muted);
      } else {
        if (naming && i == fresh) ImGui::SetKeyboardFocusHere();
        ImGui::SetNextItemWidth(-FLT_MIN);
        if (ImGui::InputTextWithHint("##text", "A note", &mark.text)) workspace.marks.type_in(i, mark.text);
        if (ImGui::IsItemDeactivated()) workspace.marks.end_typing();
        if (ImGui::IsItemActive()) context.mark("mark text");
        if (!ImGui::IsItemActive() &&
            ImGui::CalcTextSize(mark.text.c_str()).x > ImGui::GetItemRectSize().x - em())
          tooltip(mark.text);
      }
      ImGui::TableNextColumn();
      if (!mark.simulated && button(context, icons::trash, false, fmt::format("delete mark {}", i)))
        to_delete = i;
      ImGui::PopID();
    }
  }
  ImGui::EndTable();
  if (to_delete) workspace.marks.remove(*to_delete);
}

}  // namespace tickscope::ui
