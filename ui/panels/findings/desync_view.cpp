// How a desync is shown, framed and inspected.
#include <fmt/core.h>

#include "engine/analysis/desync/findings.h"
#include "engine/model/namesakes.h"
#include "ui/panels/findings/finding_view.h"
#include "ui/panels/match/sync_panels.h"
#include "ui/panels/widgets.h"
#include "ui/render/framing.h"

namespace tickscope::ui {
namespace {

void inspect_desync(const Context& context, const Finding& finding) {
  const DesyncReport& report = desync_report_of(finding);
  heading(context,
          fmt::format("Desync at tick {}: {}", report.desync->tick, desync_kind.label_of(finding.cause)),
          colors().bad);
  tooltip(desync_kind.meaning_of(finding.cause));
  wrapped(finding.sentence);
  if (button(context, "Values", false, "desync values")) context.issue(command::ShowFindings{&desync_kind});
  tooltip("Each peer's values side by side, and the inputs that led here.");
  ImGui::SameLine();
  if (button(context, "Passes", false, "desync passes")) {
    Workspace& workspace = context.workspace();
    // The evidence of a faulty rollback may lie at another tick.
    if (const auto sync = workspace.current().desyncs.result(); sync && report.desync->restore) {
      const RestoreFault& fault = *report.desync->restore;
      workspace.playback.seek(sync->on_timeline(fault.tick));
      workspace.passes.choose_peer(fault.peer);
      workspace.passes.view(fault.rollback.pass);
    }
    context.issue(command::ShowTab{Tab::passes});
  }
  tooltip(report.desync->restore ? "Go to the pass that shows what was left behind."
                                 : "Every pass over this tick.");
  for (const std::string& remark : report.remarks) wrapped(remark, colors().warning);
  wrapped(report.summary, colors().muted);
}

void paint_desync(Canvas& canvas, const Frame& frame, const Finding& finding) {
  for (const BodyId id : finding.bodies) {
    const LayoutBody* body = frame.layout->find(id);
    if (body == nullptr || !canvas.shows(id) || !canvas.sees(frame.state_of(id)->pose.position, body->reach))
      continue;
    const Pose& pose = frame.state_of(id)->pose;
    paint_outline(canvas, *body->def, pose, {colors().bad, faded(colors().bad, 0.2F), 2});
    canvas.label(widen(pose.position),
                 static_cast<float>(-body->reach * canvas.camera().scale / canvas.em()) - 0.8F,
                 distinct_label(*frame.layout, *body->def) + " differs", colors().bad);
  }
}

std::optional<FindingView::Fit> fit_desync(const Context& context, const Finding& finding, Framing framing) {
  if (framing != Framing::selection) return std::nullopt;
  const Frame& frame = context.workspace().shown.frame();
  Bounds bounds;
  for (const BodyId id : finding.bodies) {
    const LayoutBody* body = frame.layout->find(id);
    if (body == nullptr || !is_finite(frame.state_of(id)->pose)) continue;
    for (const float side : {-body->reach, body->reach})
      bounds.add(frame.state_of(id)->pose.position + Vec2{side, side});
  }
  if (bounds.empty()) return FindingView::Fit{overview_bounds(frame), 0.94};
  return FindingView::Fit{bounds, finding.bodies.size() > 1 ? 0.6 : 0.12};
}

FindingView::Brief desync_brief(const Context& /*context*/, const Finding& finding) {
  const Desync& desync = *desync_report_of(finding).desync;
  return {std::string(finding.peer.empty() ? finding.subject_name : finding.peer),
          {(desync.differences.empty() ? "hash" : desync.differences[0].field) + " differs", colors().bad}};
}

}  // namespace

FindingView desync_view() {
  return {
      .kind = &desync_kind,
      .table = {.draw_head = [](const Context& context, const FindingKind&) { draw_peer_values(context); },

                .shown_in_a_match = true},
      .timeline = {.span_color = &Colors::bad},
      .viewport = {.fit = fit_desync, .paint = paint_desync},
      .inspect = inspect_desync,
      .brief = desync_brief};
}

}  // namespace tickscope::ui
