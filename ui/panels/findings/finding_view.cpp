#include "ui/panels/findings/finding_view.h"

#include <fmt/core.h>

#include "ui/panels/widgets.h"

namespace tickscope::ui {

void explain_lack_of_findings(const Context& context, const FindingKind& kind) {
  const FindingSource& source = context.workspace().current().source_of(kind);
  if (source.count() == 0)
    wrapped(source.complete() ? fmt::format("No {} was found.", noun_of(kind)) : "Looking...",
            colors().muted);
}

std::string describe_by_sentence(const Finding& finding, const std::string& place) {
  return fmt::format("{}\n{}", place, finding.sentence);
}

void inspect_by_sentence(const Context& context, const Finding& finding) {
  heading(context, fmt::format("{} {}", finding.kind->title, finding.id_text()));
  wrapped(finding.sentence);
  ImGui::Separator();
}

FindingView::Brief FindingView::brief_by_length(const Context& context, const Finding& finding) {
  const Frame frame = context.workspace().current().recording().frame(start_of(finding));
  const std::int64_t ticks = finding.ticks.last - finding.ticks.first + 1;
  return {finding.bodies.empty() ? "" : frame.label_of(finding.bodies[0]),
          {fmt::format("for {} {}", ticks, ticks == 1 ? "tick" : "ticks"), colors().muted}};
}

const std::vector<FindingView>& finding_views() {
  static const std::vector<FindingView> views{shot_view(), correction_view(), picture_view(), glitch_view(),
                                              desync_view()};
  return views;
}

const FindingView& view_of(const FindingKind& kind) {
  const auto view = std::ranges::find(finding_views(), &kind, &FindingView::kind);
  if (view == finding_views().end()) throw std::logic_error(noun_of(kind) + " is missing from finding_views");
  return *view;
}

const FindingView* view_of_selected(const Context& context) {
  const Finding* finding = context.workspace().selection.finding();
  return finding != nullptr ? &view_of(*finding->kind) : nullptr;
}

}  // namespace tickscope::ui
