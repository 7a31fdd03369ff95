#include "engine/games/arena/weapon_choice.h"

#include <algorithm>
#include <limits>

namespace tickscope::arena {
namespace {

struct WeaponUse {
  Weapon weapon;
  float duel_range;
  float suits_up_to;
  float reach;
};

constexpr float any_distance = std::numeric_limits<float>::infinity();
/// Nearest first.
constexpr std::array weapon_uses{
    WeaponUse{Weapon::melee, 1, 2.4F, 2.4F}, WeaponUse{Weapon::shotgun, 3.5F, 5, 12},
    WeaponUse{Weapon::rifle, 7, 9, any_distance}, WeaponUse{Weapon::rocket, 11, any_distance, any_distance}};

const WeaponUse& use_of(Weapon weapon) { return *std::ranges::find(weapon_uses, weapon, &WeaponUse::weapon); }

}  // namespace

Weapon weapon_for(float distance, std::span<const Weapon> weapons) {
  Weapon chosen = weapons.front();
  for (const WeaponUse& use : weapon_uses) {
    if (std::ranges::count(weapons, use.weapon) == 0) continue;
    chosen = use.weapon;
    if (distance <= use.suits_up_to) break;
  }
  return chosen;
}

float duel_range(Weapon weapon) { return use_of(weapon).duel_range; }

bool is_in_reach(Weapon weapon, float distance) { return !(distance > use_of(weapon).reach); }

}  // namespace tickscope::arena
