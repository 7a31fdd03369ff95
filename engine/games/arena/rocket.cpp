#include "engine/games/arena/rocket.h"

#include "engine/games/arena/rules.h"

namespace tickscope::arena {
namespace {

constexpr const char* rocket_name = "rocket";
constexpr std::uint32_t rocket_ids_per_seat = 1000;

/// Far above the ids that scenes and scripts choose.
std::uint32_t first_rocket_id(RocketOwner owner, std::size_t seat) {
  return (owner == RocketOwner::server ? 1'000'000 : 2'000'000) +
         static_cast<std::uint32_t>(seat) * rocket_ids_per_seat;
}

}  // namespace

std::optional<BodyId> rocket_id(RocketOwner owner, std::size_t seat, std::uint32_t earlier,
                                const Layout& layout) {
  for (std::uint32_t skipped = 0; skipped < rocket_ids_per_seat; ++skipped) {
    const BodyId id{first_rocket_id(owner, seat) + (earlier + skipped) % rocket_ids_per_seat};
    if (layout.find(id) == nullptr) return id;
  }
  return std::nullopt;
}

bool is_rocket(const BodyDef& body) {
  return raw(body.id) >= first_rocket_id(RocketOwner::server, 0) && body.name == rocket_name;
}

bool is_servers_rocket(const BodyDef& body, std::size_t seat) {
  const std::uint32_t first = first_rocket_id(RocketOwner::server, seat);
  return raw(body.id) >= first && raw(body.id) < first + rocket_ids_per_seat && is_rocket(body);
}

BodyDef rocket_body(const Setup& setup, BodyId id, const Shot& shot) {
  // Rays pass a sensor that has no part. With no mask, Box2D makes no contacts for it either.
  Shape shape = Shape::circle(rocket_radius);
  shape.sensor = true;
  shape.filter.mask = 0;
  const Vec2 velocity = narrow(widen(shot.direction) * setup.rocket_speed);
  return {.id = id,
          .name = rocket_name,
          .kind = BodyKind::dynamic,
          .position = shot.origin - rocket_travel(setup, velocity),
          .velocity = velocity,
          .gravity_scale = 0,
          .shapes = {shape}};
}

Vec2 rocket_travel(const Setup& setup, Vec2 velocity) {
  return velocity * static_cast<float>(setup.tick_ms / 1000);
}

std::int64_t most_rocket_steps(const Setup& setup) {
  return std::llround(rules_of(Weapon::rocket).range / setup.rocket_speed * 1000 / setup.tick_ms);
}

std::vector<MovingTarget> moving_targets(const Frame& from, const Frame& to) {
  std::vector<MovingTarget> targets;
  targets.reserve(from.states.size());
  for (std::size_t i = 0; i < from.states.size(); ++i) {
    const LayoutBody& body = from.bodies()[i];
    targets.push_back({{body.def, from.states[i].pose, body.reach}, pose_between(from, to, i, 1)});
  }
  return targets;
}

Ray rocket_step(BodyId shooter, Vec2 from, Vec2 to) {
  Ray step = ray_between(widen(from), widen(to));
  step.radius = rocket_radius;
  step.shooter = shooter;
  step.mask = shot_mask;
  return step;
}

BodyRef first_met(const Ray& step, std::span<const MovingTarget> targets) {
  const NearestHit bounds(step);
  BodyRef first;
  std::pair<double, BodyId> least;
  for (const MovingTarget& target : targets) {
    const Target& start = target.start;
    const double moved = length(widen(target.end.position) - widen(start.pose.position));
    if (!bounds.could_hit(start.pose.position, start.reach + moved)) continue;
    const std::optional<Hit> hit = sweep(step, *start.def, start.pose, target.end);
    if (!hit || (first != nullptr && std::pair(hit->distance, hit->body) >= least)) continue;
    first = start.def;
    least = {hit->distance, hit->body};
  }
  return first;
}

}  // namespace tickscope::arena
