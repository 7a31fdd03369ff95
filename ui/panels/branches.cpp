#include <fmt/core.h>

#include "ui/panels/commands.h"
#include "ui/panels/panels.h"
#include "ui/panels/widgets.h"

namespace tickscope::ui {
namespace {

void draw_takes(const Context& context) {
  Session& session = context.session;
  const std::vector<std::shared_ptr<Take>> takes = session.document()->takes();
  if (!ImGui::BeginTable("takes", 2, ImGuiTableFlags_RowBg | ImGuiTableFlags_PadOuterX)) return;
  ImGui::TableSetupColumn("name", ImGuiTableColumnFlags_WidthStretch);
  ImGui::TableSetupColumn("ghost", ImGuiTableColumnFlags_WidthFixed, em(3.4F));
  for (std::size_t i = 0; i < takes.size(); ++i) {
    const std::shared_ptr<Take>& take = takes[i];
    const bool current = take == session.document()->current();
    const bool ghost = session.ghost() != nullptr && session.ghost()->take() == take;
    ImGui::PushID(static_cast<int>(i));
    ImGui::TableNextColumn();
    const ImVec2 start = ImGui::GetCursorPos();
    if (ImGui::Selectable("##take", current, 0, {0, ImGui::GetFrameHeight()})) session.switch_to(take);
    context.mark(fmt::format("take {}", i));
    ImGui::SetCursorPos({start.x, start.y + ImGui::GetStyle().FramePadding.y});
    text(fmt::format("{}  {}", take->fork ? icons::branch : icons::film, take->name));
    ImGui::TableNextColumn();
    if (!current && button(context, "Ghost", ghost, fmt::format("ghost {}", i)))
      session.compare_with(ghost ? nullptr : take);
    ImGui::PopID();
  }
  ImGui::EndTable();
}

void draw_set_aside(const Context& context) {
  Session& session = context.session;
  const std::vector<std::shared_ptr<Take>> takes = session.document()->set_aside();
  if (takes.empty()) return;
  section(context, "Set aside");
  for (std::size_t i = 0; i < takes.size(); ++i) {
    wrapped(fmt::format("{}  {}", icons::branch, takes[i]->name));
    if (button(context, "Bring back", false, fmt::format("bring back {}", i))) session.bring_back(takes[i]);
    same_line_if_fits(em(8));
    const bool asked = context.view.doomed_branch.lock() == takes[i];
    if (!button(context, asked ? "Discard for good?" : "Discard", false, fmt::format("discard branch {}", i)))
      continue;
    context.view.doomed_branch = takes[i];
    if (asked) session.attempt([&] { session.document()->discard(takes[i]); });
  }
}

void draw_comparison(const Context& context) {
  Session& session = context.session;
  section(context, "Compare");
  const Ghost* ghost = session.ghost();
  if (ghost == nullptr) {
    wrapped("Draw a branch or another file as ghosts over this one, to see where they part.", colors().muted);
    command_button(context, "compare", "Compare with a file...");
    return;
  }
  wrapped("A: " + session.take().name);
  wrapped("B: " + ghost->take()->name, colors().ghost);
  wrapped(ghost->result()          ? ghost->result()->message
          : session.running_live() ? "Pause to compare them."
                                   : "Comparing...");
  if (ghost->result() && ghost->result()->difference) {
    if (const Difference& difference = *ghost->result()->difference;
        button(context, fmt::format("Go to tick {}", difference.tick), true, "go to difference")) {
      session.seek(difference.tick);
      session.select_body(difference.body);
    }
    same_line_if_fits(em(7.5F));
  }
  if (button(context, "Stop comparing")) session.compare_with(nullptr);
}

}  // namespace

void draw_branches(const Context& context) {
  Session& session = context.session;
  draw_takes(context);
  if (session.take().fork) {
    Facts facts("branch");
    facts.editor("Name");
    text_box("##name", "", session.take().name);
  }
  if (session.document()->takes().size() == 1) {
    wrapped(session.header().replayable()
                ? "To change the past, go to a tick and take over, or change an input, a body or the world "
                  "in the panel on the right. Each makes a branch."
                : session.document()->branch_obstacle(),
            colors().muted);
  } else {
    command_button(context, "undo", "Undo");
    same_line_if_fits(em(7));
    command_button(context, "save as", "Save this one...");
  }
  draw_set_aside(context);
  draw_comparison(context);
}

}  // namespace tickscope::ui
