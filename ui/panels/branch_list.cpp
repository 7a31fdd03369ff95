#include "ui/panels/branch_list.h"

#include <fmt/core.h>

#include "ui/panels/list_rows.h"
#include "ui/panels/menus/user_commands.h"
#include "ui/panels/widgets.h"

namespace tickscope::ui {
namespace {

void draw_recordings(const Context& context) {
  Workspace& workspace = context.workspace();
  const std::vector<RecordingRef> recordings = workspace.document.recordings();
  if (!ImGui::BeginTable("recordings", 2, ImGuiTableFlags_RowBg | ImGuiTableFlags_PadOuterX)) return;
  ImGui::TableSetupColumn("name", ImGuiTableColumnFlags_WidthStretch);
  ImGui::TableSetupColumn("ghost", ImGuiTableColumnFlags_WidthFixed, em(3.4F));
  const auto selected = [&] {
    return static_cast<int>(std::ranges::find(recordings, workspace.document.current()) - recordings.begin());
  };
  const ListRows rows(context, "recordings", static_cast<int>(recordings.size()), {.selected = selected});
  std::optional<std::size_t> chosen = rows.chosen() ? std::optional(rows.chosen()->row) : std::nullopt;
  for (std::size_t i = 0; i < recordings.size(); ++i) {
    const RecordingRef& recording = recordings[i];
    const bool current = recording == workspace.document.current();
    const bool compared = workspace.comparer.other() == recording;
    ImGui::PushID(static_cast<int>(i));
    ImGui::TableNextColumn();
    const ImVec2 start = ImGui::GetCursorPos();
    if (ImGui::Selectable("##recording", current, 0, {0, ImGui::GetFrameHeight()})) {
      chosen = i;
      rows.take_keys();
    }
    context.mark(fmt::format("take {}", i));
    ImGui::SetCursorPos({start.x, start.y + ImGui::GetStyle().FramePadding.y});
    fitted(fmt::format("{}  {}", recording->fork ? icons::branch : icons::film, recording->name));
    ImGui::TableNextColumn();
    if (!current && button(context, "Ghost", compared, fmt::format("ghost {}", i)))
      workspace.comparer.compare_with(compared ? nullptr : recording);
    ImGui::PopID();
  }
  ImGui::EndTable();
  if (chosen) context.session.services().attempt([&] { workspace.branches.switch_to(recordings[*chosen]); });
}

void draw_comparison(const Context& context) {
  Workspace& workspace = context.workspace();
  section(context, "Compare");
  const Comparer& comparer = workspace.comparer;
  if (!comparer.other()) {
    wrapped("Draw a branch or another file as ghosts over this one, to see where they first differ.",
            colors().muted);
    command_button(context, "compare", "Compare with a file...");
    return;
  }
  wrapped("A: " + workspace.current().name);
  wrapped("B: " + comparer.other()->name, colors().compared);
  const Comparison* result = comparer.result();
  wrapped(result != nullptr          ? result->message
          : workspace.live.running() ? "Pause to compare them."
                                     : "Comparing...");
  if (result != nullptr && result->difference) {
    if (const Difference& difference = *result->difference;
        button(context, fmt::format("Go to tick {}", difference.tick), true, "go to difference")) {
      workspace.playback.seek(difference.tick);
      workspace.selection.select_body(difference.body);
    }
    same_line_if_fits(em(7.5F));
  }
  if (button(context, "Stop comparing")) workspace.comparer.compare_with(nullptr);
}

}  // namespace

void BranchList::draw_set_aside(const Context& context) {
  Workspace& workspace = context.workspace();
  const std::vector<RecordingRef> recordings = workspace.document.set_aside();
  if (recordings.empty()) return;
  section(context, "Set aside");
  for (std::size_t i = 0; i < recordings.size(); ++i) {
    wrapped(fmt::format("{}  {}", icons::branch, recordings[i]->name));
    if (button(context, "Bring back", false, fmt::format("bring back {}", i)))
      context.session.services().attempt([&] { workspace.branches.add(recordings[i]); });
    same_line_if_fits(em(8));
    const bool asked = to_discard_.lock() == recordings[i];
    if (!button(context, asked ? "Discard for good?" : "Discard", false, fmt::format("discard branch {}", i)))
      continue;
    to_discard_ = recordings[i];
    if (asked) context.session.services().attempt([&] { workspace.branches.discard(recordings[i]); });
  }
}

void BranchList::draw(const Context& context) {
  Workspace& workspace = context.workspace();
  draw_recordings(context);
  if (workspace.current().fork) {
    Facts facts("branch");
    facts.editor("Name");
    text_box("##name", "", workspace.current().name);
  }
  if (workspace.document.recordings().size() == 1) {
    wrapped(workspace.header().replayable()
                ? "To change the past, go to a tick and take over, or change an input, a body or the world "
                  "in the panel on the right. Each makes a branch."
                : workspace.branch_maker.obstacle(),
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
