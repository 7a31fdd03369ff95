// The arena's weapons and their numbers. Replays depend on all of them.
#pragma once

#include "tickscope/model/shape.h"

namespace tickscope::arena {

/// Version 1 of the game has only the rifle.
enum class Weapon : std::uint8_t { rifle, shotgun, melee, rocket };
constexpr auto names_of(Weapon) { return std::array{"rifle", "shotgun", "melee", "rocket"}; }

struct WeaponRules {
  float range = 0;
  double reload_ms = 0;  ///< Until any weapon can be fired again.
  int damage = 0;        ///< Like the next two, of each pellet.
  int head_damage = 0;
  float impulse = 0;  ///< On a body that is not a player.
};

constexpr WeaponRules rules_of(Weapon weapon) {
  switch (weapon) {
    case Weapon::shotgun: return {14, 700, 6, 9, 1};
    case Weapon::melee: return {1.8F, 400, 35, 35, 6};
    case Weapon::rocket: return {40, 800, 45, 45, 12};
    case Weapon::rifle: break;
  }
  return {40, 250, 10, 25, 3};
}

constexpr std::uint32_t shotgun_pellets = 6;
constexpr double shotgun_spread = 0.12;  ///< In radians, to either side.
constexpr float rocket_radius = 0.1F;

/// What a swing covers: a fan from the player's centre, along +x.
inline Shape swing_shape() {
  const float reach = rules_of(Weapon::melee).range;
  return Shape::polygon({{0, 0}, {1.3F, -0.8F}, {reach, -0.3F}, {reach, 0.3F}, {1.3F, 0.8F}});
}

}  // namespace tickscope::arena
