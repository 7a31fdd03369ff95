#include "ui/render/attack_painter.h"

#include "ui/render/flight_painter.h"
#include "ui/render/shot_pens.h"

namespace tickscope::ui {
namespace {

/// The shooter's is a ring and the server's a dot, so that both show where they agree.
void paint_strikes(Canvas& canvas, const Trace& trace, const Pen& pen, float size = 1) {
  for (const Trace::Strike& strike : trace.strikes) {
    canvas.dot(strike.point, size * (pen.dashed ? 0.45F : 0.26F),
               pen.dashed ? Pen{pen.line, 0, 2 * size} : Pen{.fill = pen.line});
  }
}

void paint_ray(Canvas& canvas, const Ray& ray, Vec2d end, const Pen& pen) {
  canvas.line(ray.origin, end, pen);
  for (const double side : {-ray.radius, ray.radius}) {
    const Vec2d aside = perpendicular(ray.direction) * side;
    if (side != 0) canvas.line(ray.origin + aside, end + aside, thinned(pen));
  }
}

void paint_launch(Canvas& canvas, const Ray& ray, const Pen& pen) {
  canvas.arrow(ray.origin, ray.at(3 * canvas.em() / canvas.camera().scale), pen);
}

/// A dispute is ringed where the side that claims the hit has it.
void paint_other_pellets(Canvas& canvas, const ShotFocus& focus, Side side) {
  const Outcome claimed = side == Side::client ? Outcome::denied : Outcome::gifted;
  for (const Pellet& pellet : focus.fan) {
    const Trace& trace = pellet.trace(side);
    if (pellet.shot.id != focus.shot.id) {
      canvas.polyline(trace.path, thinned(pen_of(side), pellet.verdict.disputed() ? 0.75F : 0.4F));
      paint_strikes(canvas, trace, thinned(pen_of(side), 0.8F), 0.6F);
    }
    if (pellet.verdict.outcome != claimed || trace.path.empty()) continue;
    const auto strike = std::ranges::find(trace.strikes, pellet.verdict.target, &Trace::Strike::body);
    canvas.dot(strike != trace.strikes.end() ? strike->point : trace.path.back(),
               claimed == Outcome::denied ? 0.68F : 0.85F, dispute_pen(claimed));
  }
}

}  // namespace

void paint_area(Canvas& canvas, const Shape& area, const Ray& aim, const Pen& pen) {
  canvas.shape(area, pose_along(aim), {pen.line, faded(pen.line, 0.1F), pen.width, pen.dashed});
}

void paint_attack(Canvas& canvas, const ShotFocus& focus, Side side) {
  const Trace trace = focus.trace(side);
  if (trace.path.empty()) return;
  const Ray ray = ray_of(focus.shot, side);
  const Pen pen = attack_pen(side);
  paint_other_pellets(canvas, focus, side);
  if (const Shape* area = area_of(focus.shot, side)) {
    paint_area(canvas, *area, ray, pen);
  } else if (const FlightView* flight = flight_of(focus.views, side)) {
    paint_flight(canvas, *flight, side);
  } else if (focus.shot.attack.projectile) {
    paint_launch(canvas, ray, pen);
  } else {
    paint_ray(canvas, ray, trace.path.back(), pen);
  }
  canvas.dot(ray.origin, 0.18F, {.fill = pen.line});
  // An overlap has no one point. Its bodies are tinted instead.
  if (!focus.shot.attack.shape) paint_strikes(canvas, trace, pen, focus.shot.attack.projectile ? 0.6F : 1);
}

void paint_untested_attack(Canvas& canvas, const Shot& shot, const Moment& world) {
  const Ray ray = server_ray(shot);
  const Pen pen{colors().present, 0, 1.5F};
  canvas.dot(ray.origin, 0.18F, {.fill = pen.line});
  if (shot.attack.shape) return paint_area(canvas, *shot.attack.shape, ray, pen);
  if (shot.attack.projectile) return paint_launch(canvas, ray, pen);
  const std::optional<Hit> hit = first_stop(ray, shot.attack.pierce, world);
  paint_ray(canvas, ray, ray.at(hit ? hit->distance : ray.range), pen);
  if (hit) canvas.dot(hit->point, 0.26F, {.fill = pen.line});
}

void paint_miss(Canvas& canvas, const std::optional<Approach>& approach, const std::string& who,
                const Header& header) {
  if (!approach || approach->gap <= 0) return;
  canvas.line(approach->on_ray, approach->on_body, {colors().bad, 0, 2.5F});
  for (const Vec2d end : {approach->on_ray, approach->on_body})
    canvas.dot(end, 0.14F, {.fill = colors().bad});
  // The label goes on the far side of the ray from the body, where nothing else is.
  canvas.label_beside(approach->on_ray, approach->on_body,
                      who + "missed by " + length_text(approach->gap, header), colors().bad);
}

}  // namespace tickscope::ui
