// Several selected bodies in the inspector.
#include <fmt/core.h>

#include "ui/panels/list_rows.h"
#include "ui/panels/menus/user_commands.h"
#include "ui/panels/panels.h"

namespace tickscope::ui {

void draw_group_inspector(const Context& context) {
  Workspace& workspace = context.workspace();
  const Frame& frame = workspace.shown.frame();
  const std::vector<BodyId> ids(workspace.selection.bodies().begin(), workspace.selection.bodies().end());
  if (selection_heading(context, fmt::format("{} bodies", ids.size())))
    return workspace.selection.select_body(std::nullopt);
  wrapped("Click one to inspect it. A right click in the world offers more.", colors().muted);
  if (!ImGui::BeginTable("group", 3,
                         ImGuiTableFlags_ScrollY | ImGuiTableFlags_RowBg | ImGuiTableFlags_PadOuterX))
    return;
  ImGui::TableSetupScrollFreeze(0, 1);
  ImGui::TableSetupColumn("Body", ImGuiTableColumnFlags_WidthStretch, 4);
  ImGui::TableSetupColumn("Position", ImGuiTableColumnFlags_WidthStretch, 4);
  ImGui::TableSetupColumn("Speed", ImGuiTableColumnFlags_WidthStretch, 2);
  ImGui::TableHeadersRow();
  const auto count = static_cast<int>(ids.size());
  ListRows rows(context, "group", count, {.selected = [] { return std::nullopt; }});
  rows.for_each(0, count, [&](int i) {
    const BodyState* state = frame.state_of(ids[i]);
    ImGui::TableNextColumn();
    rows.row(i, workspace.names.of(ids[i]), false);
    ImGui::TableNextColumn();
    fitted(state != nullptr ? fmt::format("{:.4g}, {:.4g}", state->pose.position.x, state->pose.position.y)
                            : "gone",
           colors().muted);
    ImGui::TableNextColumn();
    fitted(state != nullptr && state->has_velocity() ? fmt::format("{:.2f}", length(state->velocity)) : "-",
           colors().muted);
  });
  ImGui::EndTable();
  if (rows.chosen()) workspace.selection.select_body(ids[rows.chosen()->row]);
}

}  // namespace tickscope::ui
