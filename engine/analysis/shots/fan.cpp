#include "engine/analysis/shots/fan.h"

namespace tickscope {

std::vector<Shot> pellets_with(const Shot& shot, std::span<const Shot> shots) {
  if (!shot.attack.pellet) return {};
  std::vector<Shot> pellets;
  for (const Shot& other : std::ranges::equal_range(shots, shot.tick, {}, &Shot::tick)) {
    if (other.attack.pellet && other.shooter == shot.shooter && other.attack.key == shot.attack.key)
      pellets.push_back(other);
  }
  if (pellets.size() < 2) return {};
  std::ranges::stable_sort(pellets, {}, [](const Shot& pellet) { return pellet.attack.pellet; });
  return pellets;
}

}  // namespace tickscope
