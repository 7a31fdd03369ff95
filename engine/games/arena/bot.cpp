#include "engine/games/arena/bot.h"

#include "engine/games/arena/weapon_choice.h"

namespace tickscope::arena {
namespace {

constexpr double look_interval_ms = 100;
constexpr double reaction_ms = 250;
/// The aim trails a moving enemy by this long.
constexpr float tracking_lag_seconds = 0.025F;
constexpr double aim_error_near = 0.45;
constexpr double aim_error_per_meter = 0.025;
constexpr float sight_range = 18;
/// Enemies often turn back, so a rocket is aimed only this share of the way to where one would be met.
constexpr float rocket_lead = 0.4F;
constexpr int damage_before_hiding = 55;
constexpr float waypoint_radius = 0.7F;

}  // namespace

/// Players hide nobody, so a bot fires past its teammates and sometimes into them.
bool Bot::can_see(const Frame& screen, Vec2 from, Vec2 to) const {
  Ray ray = ray_between(widen(from), widen(to));
  ray.mask = shot_mask;
  NearestHit nearest(ray);
  for (std::size_t i = 0; i < screen.states.size() && !nearest.result(); ++i) {
    const LayoutBody& body = screen.bodies()[i];
    const Pose& pose = screen.states[i].pose;
    if (nearest.could_hit(pose.position, body.reach) && !setup_->seat_of(body.id))
      nearest.test(*body.def, pose);
  }
  return !nearest.result();
}

void Bot::look(const Senses& senses) {
  std::optional<BodyId> chosen;
  std::pair<bool, float> best;  // Hidden, and how far: less is better.
  for (const Player& other : setup_->players) {
    const BodyState* state = senses.screen.state_of(other.id());
    if (other.team == setup_->players[seat_].team || state == nullptr || !is_finite(state->pose)) continue;
    const float distance = length(state->pose.position - senses.position);
    const bool hidden =
        distance > sight_range || !can_see(senses.screen, senses.position, state->pose.position);
    const std::pair rank{hidden, other.id() == mind_.enemy ? distance / 2 : distance};
    if (chosen && rank >= best) continue;
    chosen = other.id();
    best = rank;
  }
  const bool kept = chosen && !best.first && chosen == mind_.enemy;
  const bool was_firing = senses.now_ms < mind_.cease_fire_ms;
  // It takes as long to notice that an enemy has gone as that one has come.
  if (!kept && was_firing) {
    mind_.in_sight = false;
    return;
  }
  mind_.enemy = chosen;
  mind_.in_sight = chosen && !best.first;
  if (!mind_.in_sight) return;
  if (!was_firing) mind_.open_fire_ms = senses.now_ms + reaction_ms;
  mind_.cease_fire_ms = senses.now_ms + reaction_ms;
  const double distance = length(senses.screen.state_of(*chosen)->pose.position - senses.position);
  mind_.aim_error =
      static_cast<float>(random_.between(-1, 1) * (aim_error_near + aim_error_per_meter * distance));
}

void Bot::start(Tactic tactic, double ends_ms) {
  mind_.tactic = tactic;
  mind_.tactic_ends_ms = ends_ms;
  mind_.crouch = false;
  mind_.route.clear();
}

bool Bot::find_cover(const Senses& senses) {
  for (int attempt = 0; attempt < 12; ++attempt) {
    const double x = random_.between(-4, 4);
    const double y = random_.between(-4, 4);
    const Vec2 spot = senses.position + narrow({x, y});
    if (!plan_->is_open(spot) || can_see(senses.screen, mind_.enemy_position, spot)) continue;
    start(Tactic::hide, senses.now_ms + random_.between(1200, 2000));
    mind_.route = plan_->route(senses.position, spot);
    mind_.health_when_hidden = senses.health;
    return true;
  }
  return false;
}

void Bot::choose_tactic(const Senses& senses) {
  const bool walking =
      mind_.tactic == Tactic::strafe || mind_.tactic == Tactic::dodge || !mind_.route.empty();
  const Vec2 moved = senses.position - std::exchange(mind_.position_at_last_look, senses.position);
  mind_.looks_stuck = walking && length(moved) < 0.1F ? mind_.looks_stuck + 1 : 0;
  if (mind_.looks_stuck >= 3) {
    mind_.looks_stuck = 0;
    start(Tactic::dodge, senses.now_ms + 350);
    const trig::SinCos way = trig::sin_cos(random_.between(0, 2 * std::numbers::pi));
    mind_.heading = narrow({way.cos, way.sin});
    return;
  }
  const bool spotted = mind_.tactic == Tactic::hunt && mind_.in_sight;
  if (!spotted && senses.now_ms < mind_.tactic_ends_ms) return;
  if (!mind_.in_sight) {
    start(Tactic::hunt, senses.now_ms + 600);
    if (mind_.enemy) mind_.route = plan_->route(senses.position, mind_.enemy_position);
    return;
  }
  if (mind_.health_when_hidden - senses.health >= damage_before_hiding && find_cover(senses)) return;
  start(Tactic::strafe, senses.now_ms + random_.between(350, 900));
  if (random_.chance(0.75)) mind_.side = -mind_.side;
  mind_.crouch = random_.chance(0.25);
}

Vec2 Bot::walk(Vec2 position) {
  if (mind_.tactic == Tactic::dodge) return mind_.heading;
  if (mind_.tactic == Tactic::strafe) {
    const Vec2 to_enemy = mind_.enemy_position - position;
    const Vec2 forward = normalized(to_enemy);
    const Vec2 sideways = perpendicular(forward);
    if (!plan_->is_open(position + sideways * mind_.side) && plan_->is_open(position - sideways * mind_.side))
      mind_.side = -mind_.side;
    const float range = duel_range(*mind_.favourite);
    // To swing, it must catch an enemy who backs away, so it runs more than it sidesteps.
    const float most_closing = mind_.favourite == Weapon::melee ? 2 : 0.7F;
    const float closing = std::clamp((length(to_enemy) - range) / range, -0.7F, most_closing);
    return normalized(sideways * mind_.side + forward * closing);
  }
  while (!mind_.route.empty() && length(mind_.route.back() - position) < waypoint_radius)
    mind_.route.pop_back();
  return mind_.route.empty() ? Vec2{} : normalized(mind_.route.back() - position);
}

void Bot::attack(const Senses& senses, Control& control) const {
  const Vec2 to_enemy = mind_.enemy_position - senses.position;
  const float distance = length(to_enemy);
  control.weapon = weapon_for(distance, setup_->weapons);
  Vec2 aim = mind_.enemy_position - mind_.enemy_velocity * tracking_lag_seconds +
             perpendicular(normalized(to_enemy)) * mind_.aim_error;
  if (control.weapon == Weapon::rocket) {
    const auto seconds = static_cast<float>(std::min(distance, sight_range) / setup_->rocket_speed);
    aim += mind_.enemy_velocity * (rocket_lead * seconds);
  }
  control.aim = aim;
  control.fire = mind_.open_fire_ms <= senses.now_ms && senses.now_ms < mind_.cease_fire_ms &&
                 is_in_reach(control.weapon, distance);
}

Control Bot::play(const Client& client, double now_ms) {
  if (!client.alive()) {
    mind_ = {};
    return {};
  }
  if (const std::vector<Weapon>& weapons = setup_->weapons; !mind_.favourite) {
    // Version 1 draws no number here.
    mind_.favourite = weapons[weapons.size() > 1 ? random_.below(weapons.size()) : 0];
  }
  const Senses senses{client.surroundings(), client.position(), client.newest().standings[seat_].health,
                      now_ms};
  const bool looking = is_due(mind_.next_look_ms, now_ms);
  if (looking) {
    mind_.next_look_ms = now_ms + look_interval_ms;
    look(senses);
  }
  const BodyState* enemy = mind_.enemy ? senses.screen.state_of(*mind_.enemy) : nullptr;
  if (enemy != nullptr && is_finite(enemy->pose)) {
    mind_.enemy_position = enemy->pose.position;
    mind_.enemy_velocity = enemy->velocity;
  }
  if (looking) choose_tactic(senses);

  Control control{.move = walk(senses.position)};
  control.crouch = mind_.crouch || (mind_.tactic == Tactic::hide && mind_.route.empty());
  if (mind_.enemy) attack(senses, control);
  return control;
}

void Bot::add_to(Digest& digest) const {
  digest.add(random_.state(), mind_.enemy, mind_.enemy_position, mind_.open_fire_ms, mind_.cease_fire_ms,
             mind_.next_look_ms, mind_.tactic, mind_.tactic_ends_ms, mind_.side, mind_.health_when_hidden,
             mind_.looks_stuck, static_cast<std::uint32_t>(mind_.route.size()));
  if (setup_->has_weapons()) digest.add(mind_.favourite);
}

}  // namespace tickscope::arena
