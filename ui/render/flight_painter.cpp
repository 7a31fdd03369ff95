#include "ui/render/flight_painter.h"

#include "ui/render/shot_pens.h"

namespace tickscope::ui {
namespace {

/// At its true size, or at `least_em` if that would be too small to see.
void paint_projectile(Canvas& canvas, Vec2d center, double radius, float least_em, const Pen& pen) {
  if (radius * canvas.camera().scale <= least_em * canvas.em()) return canvas.dot(center, least_em, pen);
  if (canvas.sees(narrow(center), radius))
    canvas.shape({.kind = ShapeKind::circle, .radius = static_cast<float>(radius)}, {narrow(center), 0}, pen);
}

/// Steps that would run into one another on the screen are left out.
void paint_steps(Canvas& canvas, std::span<const Vec2d> steps, double radius, const Pen& pen) {
  const Vec2d* last = nullptr;
  for (const Vec2d& step : steps) {
    if (last != nullptr && length(step - *last) * canvas.camera().scale < 0.45 * canvas.em()) continue;
    last = &step;
    // Large ones are left hollow, since they may overlap and would hide the target.
    const bool large = radius * canvas.camera().scale > 0.6 * canvas.em();
    if (large) paint_projectile(canvas, step, radius, 0, thinned(pen));
    paint_projectile(canvas, step, large ? 0 : radius, 0.18F, pen);
  }
}

}  // namespace

void paint_flight(Canvas& canvas, const FlightView& flight, Side side) {
  if (flight.path.empty()) return;
  const Pen pen = pen_of(side);
  canvas.polyline(flight.path, flight.inferred ? thinned(pen, 0.8F) : attack_pen(side));
  std::vector<Vec2d> onward{flight.path.back()};
  onward.insert(onward.end(), flight.onward.begin(), flight.onward.end());
  canvas.polyline(onward, thinned(pen));
  if (side == Side::server) paint_steps(canvas, flight.path, flight.radius, step_pen());
  if (flight.place) paint_projectile(canvas, *flight.place, flight.radius, 0.3F, {pen.line, 0, 1.5F});
}

void paint_step_over(Canvas& canvas, const ShotFocus& focus, const Header& header) {
  const auto step = focus.step_over();
  if (!step) return;
  const auto [from, to] = *step;
  canvas.line(from, to, step_over_pen());
  for (const Vec2d end : *step)
    paint_projectile(canvas, end, focus.views.server_flight->radius, 0.3F,
                     {colors().server_tested, colors().server_tested, 1});
  // Clear of the target, and below it if possible, since its name goes above.
  const Target* target = focus.verdict.target ? focus.views.server.find(*focus.verdict.target) : nullptr;
  if (target == nullptr) return;
  const Vec2d center = widen(target->pose.position);
  Vec2d aside = perpendicular(normalized(to - from)) * double{target->reach};
  if ((aside.y < 0) == canvas.camera().y_down) aside = aside * -1.0;
  canvas.label_beside(center + aside, center,
                      "stepped over: " + length_text(length(to - from), header) + " in one step",
                      colors().bad);
}

}  // namespace tickscope::ui
