// Where the scene's static bodies let a player walk, as a grid for the bots to find their way on.
#pragma once

#include "engine/games/arena/setup.h"

namespace tickscope::arena {

class FloorPlan {
 public:
  FloorPlan(const Scene& scene, const Setup& setup);

  bool is_open(Vec2 point) const { return open_[cell_at(point)] != 0; }
  /// Waypoints, last first, to the goal or as near to it as one can walk.
  std::vector<Vec2> route(Vec2 from, Vec2 goal) const;

 private:
  /// A point outside the grid gives the nearest cell inside its closed border.
  int cell_at(Vec2 point) const;
  Vec2 center_of(int cell) const;
  void close_around(const Shape& shape, const Pose& pose, double clearance);

  Vec2d corner_;
  double cell_size_ = 1;
  int columns_ = 0;
  int rows_ = 0;
  std::vector<std::uint8_t> open_;
};

}  // namespace tickscope::arena
