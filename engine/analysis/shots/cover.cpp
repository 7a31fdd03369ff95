#include "engine/analysis/shots/cover.h"

namespace tickscope {
namespace {

Vec2d local_point(const Moment& world, const Hit& hit) {
  return TransformD(world.find(hit.body)->pose).to_local(hit.point);
}

std::optional<BodyId> blocker(const Frame& frame, const Shot& shot, Vec2d point) {
  if (!is_finite(point)) return std::nullopt;
  // What the shot passes through is no cover, and nor is a wall that the point merely touches.
  Ray sight = ray_between(widen(shot.origin), point);
  sight.range -= 1e-6 * (sight.range + length(point));
  sight.shooter = shot.shooter;
  sight.ignore = shot.ignore;
  sight.mask = shot.mask;
  NearestHit nearest(sight);
  for (std::size_t i = 0; i < frame.states.size(); ++i) {
    const LayoutBody& body = frame.bodies()[i];
    const Pose& pose = frame.states[i].pose;
    if (body.def->is_static() && nearest.could_hit(pose.position, body.reach)) nearest.test(*body.def, pose);
  }
  search_scenery(
      *frame.layout, [&](const Box& box) { return could_reach(sight, nearest.limit(), box); },
      [&](const Target& wall) { nearest.test(*wall.def, wall.pose); }, sight.direction);
  return nearest.result() ? std::optional(nearest.result()->body) : std::nullopt;
}

}  // namespace

std::optional<BodyId> cover_of(const Past& past, const Shot& shot, const Moment& world, const Hit& hit,
                               double used_ms) {
  const LayoutBody* now = past.present().layout->find(hit.body);
  // Walls do not shield from a swing or a blast.
  if (now == nullptr || shot.attack.shape || world.find(hit.body)->def->is_static()) return std::nullopt;
  if (now->def->rewind && now->jumped > past.tick_at(used_ms)) return std::nullopt;
  const TransformD present(past.present().state_of(hit.body)->pose);
  return blocker(past.present(), shot, present.to_world(local_point(world, hit)));
}

double hidden_for_ms(const Past& past, const Shot& shot, const Moment& world, const Hit& hit,
                     double used_ms) {
  const Vec2d local = local_point(world, hit);
  const auto hidden = [&](double ago_ms) {
    const Bracket bracket = past.around(past.now_ms() - ago_ms);
    const std::optional<Pose> pose = bracket.pose_of(hit.body);
    return pose && blocker(*bracket.from, shot, TransformD(*pose).to_world(local));
  };
  // Steps back first, since the victim may have passed other cover on the way, and then halves the last step.
  constexpr int steps = 32;
  constexpr int halvings = 12;
  double step_ms = std::max(0.0, past.now_ms() - used_ms) / steps;
  double ago_ms = 0;
  int taken = 0;
  for (; taken < steps && hidden(ago_ms + step_ms); ++taken) ago_ms += step_ms;
  for (int i = 0; i < halvings && taken < steps; ++i) {
    step_ms /= 2;
    if (hidden(ago_ms + step_ms)) ago_ms += step_ms;
  }
  return ago_ms;
}

}  // namespace tickscope
