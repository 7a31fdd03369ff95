#include "ui/render/correction_painter.h"

#include <fmt/core.h>

namespace tickscope::ui {
namespace {

void paint_steps(Canvas& canvas, std::span<const Vec2d> path, const Pen& pen, float dot_em) {
  canvas.polyline(path, pen);
  for (const Vec2d point : path) canvas.dot(point, dot_em, {.fill = pen.line});
}

}  // namespace

std::vector<LegendEntry> paint_correction(Canvas& canvas, const Frame& world, const Header& header,
                                          const Misprediction& misprediction,
                                          const prediction::InputTable& table,
                                          const prediction::InputLine* line) {
  // Each is thinner than the one under it, so that all show where they agree.
  Pen under = server_path_pen();
  under.width = 4;
  paint_steps(canvas, table.server_path, under, 0.26F);
  paint_steps(canvas, table.predicted_path, screen_pen(), 0.17F);
  paint_steps(canvas, table.replayed_path, replay_pen(), 0.12F);

  if (const BodyDef* body = world.def_of(misprediction.body); body != nullptr && line != nullptr) {
    const float angle = world.state_of(misprediction.body)->pose.angle;
    for (const auto& [record, pen] : {std::pair{&line->server, server_path_pen()},
                                      {&line->first_pass, screen_pen()},
                                      {&line->replay, replay_pen()}}) {
      const std::optional<Vec2d> at = *record ? prediction::position_of((*record)->state) : std::nullopt;
      if (!at) continue;
      paint_outline(canvas, *body, {narrow(*at), angle}, {pen.line, 0, 1.5F, pen.dashed});
      canvas.dot(*at, 0.45F, {pen.line, 0, 1.5F});
    }
  }

  std::vector<LegendEntry> legend;
  if (!table.predicted_path.empty()) legend.push_back({"Predicted", screen_pen()});
  if (!table.server_path.empty()) legend.push_back({"The server's path", server_path_pen()});
  if (!table.replayed_path.empty()) legend.push_back({"Correction and replay", replay_pen()});
  if (const auto& snap = misprediction.snap; snap && snap->distance() > 0) {
    const Pen pen{colors().bad, 0, 2.5F};
    canvas.arrow(snap->from, snap->to, pen);
    canvas.label((snap->from + snap->to) / 2.0, 1.4F, "snap, " + length_text(snap->distance(), header),
                 pen.line, true);
    legend.push_back({"The snap on the screen", pen});
  }
  if (misprediction.predicted_at)
    canvas.label(*misprediction.predicted_at, -1.5F,
                 fmt::format("first difference, input {}", misprediction.seen_at_seq), colors().text);
  return legend;
}

}  // namespace tickscope::ui
