#include "engine/games/arena/slide.h"

#include "engine/model/outline.h"

namespace tickscope::arena {
namespace {

/// Box2D rests a circle this far from a polygon: the polygon's skin less the overlap that it allows.
constexpr double resting_gap = 0.005;

struct Obstacle {
  const BodyDef* body;
  const Shape* shape;
  TransformD transform;
  Vec2d velocity;
};

std::vector<Obstacle> obstacles_near(const Frame& frame, BodyId self, Vec2d center, double radius,
                                     double seconds) {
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
        near.push_back({body.def.get(), &shape, transform, widen(state.velocity)});
    }
  }
  return near;
}

/// `contacts` may be null.
void slide_along(const Obstacle& obstacle, const Player& player, BodyState& state,
                 std::vector<Contact>* contacts) {
  const double radius = player.radius;
  const Vec2d local = obstacle.transform.to_local(widen(state.pose.position));
  const Vec2d away = local - nearest_on_surface(*obstacle.shape, local);
  const double side = contains(*obstacle.shape, local) ? -1 : 1;
  const double depth = radius + resting_gap - side * length(away);
  if (depth <= 0) return;
  const Vec2d normal = obstacle.transform.rotate(normalized(away) * side);
  state.pose.position += narrow(normal * depth);
  state.velocity += narrow(normal * std::max(0.0, dot(obstacle.velocity - widen(state.velocity), normal)));
  if (contacts != nullptr)
    contacts->push_back(
        {player.id(), obstacle.body->id, state.pose.position - narrow(normal * radius), narrow(-normal)});
}

void coast(BodyState& state, double seconds) {
  state.pose.position += state.velocity * static_cast<float>(seconds);
  state.pose.angle += state.spin * static_cast<float>(seconds);
}

}  // namespace

BodyState predict(const Frame& snapshot, const Player& player, std::span<const Command> commands,
                  double tick_ms, std::vector<Step>* steps) {
  const double seconds = tick_ms / 1000;
  const LayoutBody& body = *snapshot.layout->find(player.id());
  BodyState state = *snapshot.state_of(player.id());
  if (body.def->is_static() || !body.def->enabled) return state;
  state.velocity = narrow(shortened(widen(state.velocity), most_travel / seconds));
  std::vector<Obstacle> obstacles =
      obstacles_near(snapshot, player.id(), widen(state.pose.position), player.radius,
                     seconds * static_cast<double>(commands.size()));
  for (const Command& command : commands) {
    if (command.life != body.born) continue;
    state = steered(state, command.stride, tick_ms);
    coast(state, seconds);
    std::vector<Contact> contacts;
    for (Obstacle& obstacle : obstacles) {
      obstacle.transform.origin += obstacle.velocity * seconds;
      slide_along(obstacle, player, state, steps != nullptr ? &contacts : nullptr);
    }
    if (steps != nullptr)
      steps->push_back({command.tick, command.stride, tick_ms, {state}, std::move(contacts)});
  }
  return state;
}

Step walk(const Frame& world, const Player& player, Motion from, std::optional<Tick> command,
          const Stride& stride, const Gait& gait) {
  Step step{command, stride, gait.dt_ms, from};
  if (!from.alive) return step;
  const double seconds = gait.dt_ms / 1000;
  BodyState& state = step.after.body;
  state = steered(state, stride, gait.dt_ms, gait.speed);
  coast(state, seconds);
  // One obstacle can push the player as far as its radius, into another.
  std::vector<Obstacle> obstacles =
      obstacles_near(world, player.id(), widen(state.pose.position), 2 * player.radius, 0);
  // Walls have the last word, so that a door pushes nobody into one.
  std::ranges::stable_partition(obstacles, [](const Obstacle& each) { return !each.body->is_static(); });
  for (Obstacle& obstacle : obstacles) {
    obstacle.velocity = {};
    slide_along(obstacle, player, state, &step.contacts);
  }
  return step;
}

}  // namespace tickscope::arena
