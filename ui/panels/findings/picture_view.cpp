// How the faults of clients' pictures are listed, drawn, framed and inspected.
#include <fmt/format.h>

#include "engine/analysis/picture/findings.h"
#include "engine/model/namesakes.h"
#include "ui/panels/findings/finding_view.h"
#include "ui/panels/findings/picture_plot.h"
#include "ui/panels/viewport/screen_layers.h"
#include "ui/panels/widgets.h"

namespace tickscope::ui {
namespace {

const PictureExcerpt& selected_excerpt(const Context& context) {
  const Workspace& workspace = context.workspace();
  return workspace.selection.detail<SelectedPictureFault>()->excerpt_at(workspace.playhead.tick());
}

std::vector<FindingView::Column> picture_list_columns() {
  return {{.title = "Time", .width = [](const FindingList&) { return em(3.1F); }, .cell = time_cell},
          {.title = "Screen",
           .weight = 3,
           .cell =
               [](const Context&, const Finding& fault) {
                 return FindingView::Cell{std::string(fault.peer), colors().text};
               }},
          {.title = "Kind",
           .width = [](const FindingList&) { return em(3); },
           .cell = [](const Context&, const Finding& fault) { return cause_cell(fault, colors().glitch); }},
          {.title = "Reason", .weight = 6, .cell = [](const Context&, const Finding& fault) {
             return FindingView::Cell{reason_label(picture_fault_of(fault).reason), colors().text};
           }}};
}

void paint_excerpt_path(Canvas& canvas, std::span<const PictureExcerpt::Point> points, const Pen& pen,
                        float dot_em) {
  std::vector<Vec2d> piece;
  for (const PictureExcerpt::Point& point : points) {
    if (point.jumped && piece.size() > 1) canvas.polyline(piece, pen);
    if (point.jumped) piece.clear();
    if (!piece.empty() && piece.back() == point.at) continue;
    piece.push_back(point.at);
    if (dot_em > 0) canvas.dot(point.at, dot_em, {.fill = pen.line});
  }
  if (piece.size() > 1) canvas.polyline(piece, pen);
}

std::vector<LegendEntry> paint_picture_fault(const Context& context, Canvas& canvas,
                                             std::optional<int> /*pane*/) {
  const Workspace& workspace = context.workspace();
  const PictureFault& fault = picture_fault_of(*workspace.selection.finding());
  const PictureExcerpt& excerpt = selected_excerpt(context);
  const Frame& world = workspace.shown.picture().frame;
  Overlays overlays = context.view.overlays;
  overlays.contacts = false;
  paint_frame(canvas, world, overlays);
  std::vector<LegendEntry> legend{
      {"The server's path", {colors().server_tested, 0, 3}},
      {"Drawn: a dot for each frame", {colors().shooter_saw, colors().shooter_saw}, true}};
  paint_excerpt_path(canvas, excerpt.truth, legend[0].pen, 0);
  paint_excerpt_path(canvas, excerpt.drawn, {colors().shooter_saw}, 0.14F);
  paint_screen_ghosts(context, canvas, legend);
  const double worst_ms = workspace.current().match->peer(fault.peer).match_ms(fault.worst.first);
  if (excerpt.from_ms <= worst_ms && worst_ms <= excerpt.to_ms) {
    canvas.dot(widen(fault.point), 0.45F, {colors().glitch, 0, 2});
    canvas.label(widen(fault.point), -1.5F, std::string(picture_kind.label_of(name_of(fault.kind))),
                 colors().glitch, true);
  }
  return legend;
}

std::optional<FindingView::Fit> fit_picture_fault(const Context& context, const Finding& /*fault*/,
                                                  Framing framing) {
  if (framing == Framing::everything) return std::nullopt;
  const PictureExcerpt& excerpt = selected_excerpt(context);
  Bounds bounds;
  for (const auto* points : {&excerpt.truth, &excerpt.drawn}) {
    for (const PictureExcerpt::Point& point : *points)
      bounds.add(narrow(point.at), static_cast<float>(context.workspace().header().units_per_meter));
  }
  return bounds.empty() ? std::nullopt : std::optional(FindingView::Fit{bounds, 0.8});
}

void draw_picture_facts(const Context& context, const PictureFault& fault) {
  constexpr std::size_t most_named = 6;
  const Frame frame = context.workspace().current().recording().foreground(fault.server_ticks.last);
  std::vector<std::string> bodies{
      fault.bodies.empty() ? fault.label : context.workspace().names.of(fault.bodies[0], fault.label)};
  for (std::size_t i = 1; i < std::min(fault.bodies.size(), most_named); ++i) {
    if (frame.def_of(fault.bodies[i]) != nullptr)
      bodies.push_back(distinct_label(*frame.layout, *frame.def_of(fault.bodies[i])));
  }
  if (bodies.size() < fault.bodies.size())
    bodies.push_back(fmt::format("and {} more", fault.bodies.size() - bodies.size()));
  Facts facts("picture");
  facts.add(fault.bodies.size() == 1 ? "Body" : "Bodies", fmt::format("{}", fmt::join(bodies, ", ")));
  facts.add("Client's ticks", fmt::format("{} to {}", fault.ticks.first, fault.ticks.last));
}

void inspect_picture_fault(const Context& context, const Finding& finding) {
  Workspace& workspace = context.workspace();
  const PictureFault& fault = picture_fault_of(finding);
  heading(context, fmt::format("{}: {}", picture_kind.label_of(finding.cause), reason_label(fault.reason)),
          colors().glitch);
  tooltip(picture_kind.meaning_of(finding.cause));
  draw_picture_plot(context, selected_excerpt(context));
  wrapped(fault.message);
  if (fault.count > 1 && button(context, "Go to the worst")) {
    const Match& match = *workspace.current().match;
    workspace.playback.seek(match.main().tick_at(match.peer(fault.peer).match_ms(fault.worst.last)));
    context.issue(command::FrameView{Framing::selection});
  }
  draw_picture_facts(context, fault);
}

}  // namespace

FindingView picture_view() {
  return {.kind = &picture_kind,
          .table = {.columns = picture_list_columns(), .least_height_em = 8},
          .timeline = {.span_color = &Colors::shooter_saw},
          .viewport = {.fit = fit_picture_fault,
                       .paint_alone = paint_picture_fault,
                       .hint_when_away = "A fault of a picture is selected. Esc deselects it."},
          .inspect = inspect_picture_fault,
          .brief = [](const Context&, const Finding& finding) {
            const PictureFault& fault = picture_fault_of(finding);
            return FindingView::Brief{fault.peer, {reason_label(fault.reason), colors().muted}};
          }};
}

}  // namespace tickscope::ui
