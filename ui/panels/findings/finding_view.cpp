#include "ui/panels/findings/finding_view.h"

namespace tickscope::ui {

const std::vector<FindingView>& finding_views() {
  static const std::vector<FindingView> views{shot_view(), glitch_view()};
  return views;
}

const FindingView& view_of(const FindingKind& kind) {
  return *std::ranges::find(finding_views(), &kind, &FindingView::kind);
}

const FindingView* view_of_selected(const Context& context) {
  const Finding* finding = context.workspace().selection.finding();
  return finding != nullptr ? &view_of(*finding->kind) : nullptr;
}

}  // namespace tickscope::ui
