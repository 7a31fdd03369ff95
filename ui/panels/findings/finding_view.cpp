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
  const std::int64_t ticks = finding.ticks.last - finding.ticks.first + 1;
  return {finding.bodies.empty() ? "" : context.workspace().names.of(finding.bodies[0]),
          {fmt::format("for {} {}", ticks, ticks == 1 ? "tick" : "ticks"), colors().muted}};
}

FindingView::Cell time_cell(const Context& context, const Finding& finding) {
  const double seconds = elapsed_ms(context.workspace().current().recording(), start_of(finding)) / 1000;
  return {fmt::format("{:.{}f} s", seconds, seconds < 100 ? 1 : 0), colors().muted,
          fmt::format("{} {}, at tick {}", finding.kind->title, finding.id_text(), start_of(finding))};
}

FindingView::Cell cause_cell(const Finding& finding, ImU32 color) {
  return {std::string(finding.kind->label_of(finding.cause)), color,
          std::string(finding.kind->meaning_of(finding.cause))};
}

FindingView::Cell body_cell(const Context& context, const Finding& finding, BodyId id,
                            std::string_view name) {
  const BodyNames& names = context.workspace().names;
  if (names.is_you(id, start_of(finding))) return {"you", colors().accent, names.of(id, name)};
  return {names.of(id, name), colors().text};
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
