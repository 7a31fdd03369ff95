#include "engine/games/arena/attacks.h"

#include "engine/model/outline.h"

namespace tickscope::arena {
namespace {

std::vector<Shot> pellets_of(const Shot& whole, Random random) {
  std::vector<Shot> pellets(shotgun_pellets, whole);
  const Vec2d ahead = widen(whole.direction);
  for (std::uint32_t i = 0; i < shotgun_pellets; ++i) {
    const trig::SinCos turn = trig::sin_cos(random.between(-shotgun_spread, shotgun_spread));
    pellets[i].direction = narrow(ahead * turn.cos + perpendicular(ahead) * turn.sin);
    pellets[i].attack.pellet = i;
  }
  return pellets;
}

}  // namespace

std::vector<Shot> make_shots(const Setup& setup, BodyId shooter, const Aim& aim, Tick command,
                             Tick seed_tick) {
  Shot shot{.shooter = shooter,
            .origin = aim.origin,
            .direction = aim.direction,
            .range = rules_of(aim.weapon).range,
            .mask = shot_mask};
  if (setup.has_weapons()) shot.attack = {.key = key_of(command), .weapon = name_of(aim.weapon)};
  if (aim.weapon == Weapon::melee) shot.attack.shape = swing_shape();
  if (aim.weapon == Weapon::rocket) shot.width = 2 * rocket_radius;
  if (aim.weapon != Weapon::shotgun) return {shot};
  const std::uint64_t shooters_seed = Random(setup.seed + raw(shooter)).next();
  return pellets_of(shot, Random(shooters_seed + static_cast<std::uint64_t>(raw(seed_tick))));
}

std::vector<Hit> swing_hits(const Shot& shot, std::span<const Target> targets) {
  const Ray aim = server_ray(shot);
  const Shape& area = *shot.attack.shape;
  const double reach = reach_of({area});
  std::vector<Hit> hits;
  for (const Target& target : targets) {
    const double distance = length(widen(target.pose.position) - aim.origin);
    if (target.def->is_static() || !aim.tests(*target.def) || distance > reach + target.reach) continue;
    if (const auto approach = closest_approach(aim, area, target); approach && approach->gap <= 0)
      hits.push_back({.body = target.def->id, .point = approach->on_body});
  }
  return hits;
}

ShotSide with_hits(ShotSide side, std::span<const Hit> hits) {
  side.hit_logged = false;
  side.hits.emplace(hits.size());
  std::ranges::transform(hits, side.hits->begin(), &Hit::body);
  return side;
}

std::optional<Hit> with_ranked_part(const std::optional<Hit>& hit, const Shot& shot, const Moment& world,
                                    std::span<const std::string> parts) {
  if (!hit) return hit;
  const Target& target = *world.find(hit->body);
  return ranked(*hit, server_ray(shot), *target.def, target.pose, parts);
}

}  // namespace tickscope::arena
