// The inspector: whatever is selected, in detail.
#include <fmt/core.h>

#include "ui/panels/findings/finding_view.h"
#include "ui/panels/panels.h"

namespace tickscope::ui {

namespace {

/// A finding's explanation is at the top.
void scroll_to_a_new(const Finding* finding) {
  const int shown =
      finding == nullptr
          ? 0
          : static_cast<int>(ImGui::GetID(fmt::format("{} {}", finding->kind->title, finding->id).c_str()));
  int& before = *ImGui::GetStateStorage()->GetIntRef(ImGui::GetID("shown finding"));
  if (std::exchange(before, shown) != shown && finding != nullptr) ImGui::SetScrollY(0);
}

}  // namespace

void draw_inspector(const Context& context) {
  const Selection& selection = context.workspace().selection;
  scroll_to_a_new(selection.finding());
  if (selection.message()) return draw_message_inspector(context);
  if (selection.link()) return draw_link_inspector(context, *selection.link());
  if (selection.bodies().size() > 1) return draw_group_inspector(context);
  const bool has_own_detail = selection.detail() != nullptr;
  // It is given a copy, since it may change the selection.
  if (const Finding* finding = selection.finding())
    view_of(*finding->kind).inspect(context, Finding(*finding));
  if (has_own_detail) return;
  draw_screen_lags(context);
  draw_body_inspector(context);
}

}  // namespace tickscope::ui
