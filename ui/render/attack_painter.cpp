#include "ui/render/attack_painter.h"

#include "ui/render/shot_pens.h"

namespace tickscope::ui {
namespace {

void paint_path(Canvas& canvas, std::span<const Vec2d> path, const Pen& pen) {
  for (std::size_t i = 1; i < path.size(); ++i) canvas.line(path[i - 1], path[i], pen);
}

/// The shooter's is a ring and the server's a dot, so that both show where they agree.
void paint_strikes(Canvas& canvas, const Trace& trace, const Pen& pen, float size = 1) {
  for (const Trace::Strike& strike : trace.strikes) {
    canvas.dot(strike.point, size * (pen.dashed ? 0.45F : 0.26F),
               pen.dashed ? Pen{pen.line, 0, 2 * size} : Pen{.fill = pen.line});
  }
}

void paint_ray(Canvas& canvas, const Ray& ray, Vec2d end, const Pen& pen) {
  canvas.line(ray.origin, end, {pen.line, 0, pen.dashed ? 2 : 1.5F, pen.dashed});
  for (const double side : {-ray.radius, ray.radius}) {
    const Vec2d aside = perpendicular(ray.direction) * side;
    if (side != 0) canvas.line(ray.origin + aside, end + aside, thinned(pen));
  }
}

/// A dispute is ringed where the side that claims the hit has it.
void paint_other_pellets(Canvas& canvas, const ShotFocus& focus, Side side) {
  const Outcome claimed = side == Side::client ? Outcome::denied : Outcome::gifted;
  for (const Pellet& pellet : focus.fan) {
    const Trace& trace = pellet.trace(side);
    if (pellet.shot.id != focus.shot.id) {
      paint_path(canvas, trace.path, thinned(pen_of(side), pellet.verdict.disputed() ? 0.75F : 0.4F));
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
  const auto angle = static_cast<float>(std::atan2(aim.direction.y, aim.direction.x));
  canvas.shape(area, {narrow(aim.origin), angle}, {pen.line, faded(pen.line, 0.1F), pen.width, pen.dashed});
}

void paint_attack(Canvas& canvas, const ShotFocus& focus, Side side) {
  const Trace trace = focus.trace(side);
  if (trace.path.empty()) return;
  const Ray ray = ray_of(focus.shot, side);
  const Pen pen = pen_of(side);
  paint_other_pellets(canvas, focus, side);
  if (focus.shot.attack.shape) {
    paint_area(canvas, *focus.shot.attack.shape, ray, {pen.line, 0, 1.5F, pen.dashed});
  } else if (focus.shot.attack.projectile) {
    canvas.arrow(ray.origin, ray.at(3 * canvas.em() / canvas.camera().scale), pen);
  } else {
    paint_ray(canvas, ray, trace.path.back(), pen);
  }
  canvas.dot(ray.origin, 0.18F, {.fill = pen.line});
  paint_strikes(canvas, trace, pen);
}

void paint_untested_attack(Canvas& canvas, const Shot& shot, const Moment& world) {
  const Ray ray = server_ray(shot);
  const Pen pen{colors().present};
  canvas.dot(ray.origin, 0.18F, {.fill = pen.line});
  if (shot.attack.shape) return paint_area(canvas, *shot.attack.shape, ray, {pen.line, 0, 1.5F});
  if (shot.attack.projectile)
    return canvas.arrow(ray.origin, ray.at(3 * canvas.em() / canvas.camera().scale), pen);
  const std::optional<Hit> hit = first_stop(ray, shot.attack.pierce, world);
  paint_ray(canvas, ray, ray.at(hit ? hit->distance : ray.range), pen);
  if (hit) canvas.dot(hit->point, 0.26F, {.fill = pen.line});
}

void paint_miss(Canvas& canvas, const std::optional<Approach>& approach, const Header& header) {
  if (!approach || approach->gap <= 0) return;
  canvas.line(approach->on_ray, approach->on_body, {colors().bad, 0, 2.5F});
  for (const Vec2d end : {approach->on_ray, approach->on_body})
    canvas.dot(end, 0.14F, {.fill = colors().bad});
  // The label goes on the far side of the ray from the body, where nothing else is.
  const Camera& camera = canvas.camera();
  const Vec2d away = normalized(camera.to_screen(approach->on_ray) - camera.to_screen(approach->on_body));
  const std::string text = "missed by " + length_text(approach->gap, header);
  const Vec2d half = canvas.text_size(text) / 2.0;
  const double clearance = std::abs(away.x) * half.x + std::abs(away.y) * half.y + canvas.em() * 0.7;
  canvas.label(camera.to_world(camera.to_screen(approach->on_ray) + away * clearance), 0, text, colors().bad);
}

}  // namespace tickscope::ui
