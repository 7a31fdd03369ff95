#include "ui/render/tracer_painter.h"

#include "engine/analysis/shots/join.h"
#include "ui/render/attack_painter.h"

namespace tickscope::ui {
namespace {

bool leaves_a_tracer(const Shot& shot) {
  return !shot.attack.projectile && !(shot.server && shot.server->refused) &&
         (!shot.join || shot.join->arrival == ShotJoin::Arrival::answered);
}

/// Empty if it flies on to the end of its range.
std::optional<double> server_stop(const Shot& shot, const TracerEnd& end, const Moment& world) {
  const Ray ray = server_ray(shot);
  if (end.hit && !shot.attack.pierce) {
    if (end.distance) return end.distance;
    if (const Target* target = world.find(*end.hit)) {
      const std::optional<Hit> hit = cast(ray, std::span(target, 1));
      return hit ? hit->distance
                 : std::clamp(dot(widen(target->pose.position) - ray.origin, ray.direction), 0.0, ray.range);
    }
  }
  const std::optional<Hit> wall = first_stop(ray, true, world);
  return wall ? std::optional(wall->distance) : std::nullopt;
}

}  // namespace

TracerEnd TracerEnd::of(const Verdict& verdict) {
  return {verdict.hit, verdict.distance, verdict.disputed() ? verdict.target : std::nullopt,
          verdict.result_text(), color_of(verdict)};
}

void paint_tracers(Canvas& canvas, const Frame& frame, std::span<const Shot> shots, double tick_hz,
                   const std::function<TracerEnd(const Shot&)>& end_of) {
  const std::int64_t lifetime = std::llround(0.25 * tick_hz) + 1;
  std::optional<Moment> world;
  for (auto shot = std::ranges::upper_bound(shots, frame.tick - lifetime, {}, &Shot::tick);
       shot != shots.end() && shot->tick <= frame.tick; ++shot) {
    if (!leaves_a_tracer(*shot) || !canvas.shows(shot->shooter)) continue;
    const Ray ray = end_of ? server_ray(*shot) : client_ray(*shot);
    const BodyDef* shooter = frame.def_of(shot->shooter);
    const float age = static_cast<float>(frame.tick - shot->tick) / static_cast<float>(lifetime);
    const ImU32 color = faded(shooter != nullptr ? color_of(*shooter) : colors().text, 1 - age);
    if (shot->attack.shape) {
      paint_area(canvas, *shot->attack.shape, ray, {color, 0, 1.6F});
      continue;
    }
    if (!world) world.emplace(frame);
    const TracerEnd end = end_of ? end_of(*shot) : TracerEnd{};
    std::optional<double> stop;
    if (end_of) {
      stop = server_stop(*shot, end, *world);
    } else if (const std::optional<Hit> hit = first_stop(ray, shot->attack.pierce, *world)) {
      stop = hit->distance;
    }
    canvas.line(ray.origin, ray.at(stop.value_or(ray.range)), {color, 0, 1.6F});
    if (stop) canvas.dot(ray.at(*stop), 0.2F + 0.3F * age, {color, 0, 1.5F});
    // The ray may pass right through where the target stands now.
    if (const Target* target = end.disputed ? world->find(*end.disputed) : nullptr;
        target != nullptr && !target->def->is_static()) {
      const double below = target->reach * canvas.camera().scale / canvas.em() + 0.9;
      if (!shot->attack.pellet)
        canvas.label(widen(target->pose.position), static_cast<float>(-below), end.result, end.result_color);
    }
  }
}

}  // namespace tickscope::ui
