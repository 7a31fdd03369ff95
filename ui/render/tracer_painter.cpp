#include "ui/render/tracer_painter.h"

#include "engine/analysis/shots/join.h"
#include "ui/render/attack_painter.h"

namespace tickscope::ui {
namespace {

bool leaves_a_tracer(const Shot& shot) {
  return !shot.attack.projectile && !(shot.server && shot.server->refused) &&
         (!shot.join || shot.join->arrival == ShotJoin::Arrival::answered);
}

}  // namespace

void paint_tracers(Canvas& canvas, const Frame& frame, std::span<const Shot> shots, double tick_hz) {
  const std::int64_t lifetime = std::llround(0.25 * tick_hz) + 1;
  std::optional<Moment> world;
  for (auto shot = std::ranges::upper_bound(shots, frame.tick - lifetime, {}, &Shot::tick);
       shot != shots.end() && shot->tick <= frame.tick; ++shot) {
    if (!leaves_a_tracer(*shot)) continue;
    const Ray ray = server_ray(*shot);
    const BodyDef* shooter = frame.def_of(shot->shooter);
    const float age = static_cast<float>(frame.tick - shot->tick) / static_cast<float>(lifetime);
    const ImU32 color = faded(shooter != nullptr ? color_of(*shooter) : colors().text, 1 - age);
    if (shot->attack.shape) {
      paint_area(canvas, *shot->attack.shape, ray, {color, 0, 1.6F});
      continue;
    }
    if (!world) world.emplace(frame);
    const std::optional<Hit> hit = first_stop(ray, shot->attack.pierce, *world);
    const Vec2d end = ray.at(hit ? hit->distance : ray.range);
    canvas.line(ray.origin, end, {color, 0, 1.6F});
    if (hit) canvas.dot(end, 0.2F + 0.3F * age, {color, 0, 1.5F});
  }
}

}  // namespace tickscope::ui
