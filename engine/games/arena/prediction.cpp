#include "engine/games/arena/prediction.h"

#include "engine/model/outline.h"

namespace tickscope::arena {
namespace {

/// Box2D rests a circle this far from a polygon: the polygon's skin less the overlap that it allows.
constexpr double resting_gap = 0.005;
/// Box2D slows any body to this many metres a step.
constexpr double most_travel = 2;

struct Obstacle {
  const Shape* shape;
  TransformD transform;
  Vec2d velocity;
};

std::vector<Obstacle> obstacles_near(const Frame& frame, BodyId self, double radius, double seconds) {
  const Vec2d center = widen(frame.state_of(self)->pose.position);
  std::vector<Obstacle> near;
  for (std::size_t i = 0; i < frame.states.size(); ++i) {
    const LayoutBody& body = frame.bodies()[i];
    const BodyState& state = frame.states[i];
    if (body.id == self || !body.def->enabled || !is_finite(state.pose)) continue;
    const double reach = radius + resting_gap + (run_speed + length(widen(state.velocity))) * seconds;
    if (length(widen(state.pose.position) - center) > body.reach + reach) continue;
    const TransformD transform(state.pose);
    const Vec2d local = transform.to_local(center);
    for (const Shape& shape : body.def->shapes) {
      if (shape.sensor || (shape.filter.mask & collider_category) == 0) continue;
      if (length(nearest_on_surface(shape, local) - local) <= reach)
        near.push_back({&shape, transform, widen(state.velocity)});
    }
  }
  return near;
}

void slide_along(const Obstacle& obstacle, double radius, BodyState& state) {
  const Vec2d local = obstacle.transform.to_local(widen(state.pose.position));
  const Vec2d away = local - nearest_on_surface(*obstacle.shape, local);
  const double side = contains(*obstacle.shape, local) ? -1 : 1;
  const double depth = radius + resting_gap - side * length(away);
  if (depth <= 0) return;
  const Vec2d normal = obstacle.transform.rotate(normalized(away) * side);
  state.pose.position += narrow(normal * depth);
  state.velocity += narrow(normal * std::max(0.0, dot(obstacle.velocity - widen(state.velocity), normal)));
}

}  // namespace

BodyState predict(const Frame& snapshot, const Player& player, std::span<const Command> commands,
                  double tick_ms) {
  const double seconds = tick_ms / 1000;
  const LayoutBody& body = *snapshot.layout->find(player.id());
  BodyState state = *snapshot.state_of(player.id());
  if (body.def->is_static() || !body.def->enabled) return state;
  state.velocity = narrow(shortened(widen(state.velocity), most_travel / seconds));
  std::vector<Obstacle> obstacles =
      obstacles_near(snapshot, player.id(), player.radius, seconds * static_cast<double>(commands.size()));
  for (const Command& command : commands) {
    if (command.life != body.born) continue;
    state = steered(state, command.stride, tick_ms);
    state.pose.position += state.velocity * static_cast<float>(seconds);
    state.pose.angle += state.spin * static_cast<float>(seconds);
    for (Obstacle& obstacle : obstacles) {
      obstacle.transform.origin += obstacle.velocity * seconds;
      slide_along(obstacle, player.radius, state);
    }
  }
  return state;
}

}  // namespace tickscope::arena
