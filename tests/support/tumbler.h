// The standard heavy scene: boxes of 0.5 m that never sleep, in a square drum that turns at 0.4 rad/s.
#pragma once

#include "tickscope/model/scene.h"

namespace tickscope::test {

inline Scene tumbler(int boxes) {
  Scene scene{.allow_sleep = false};
  const float half = std::sqrt(static_cast<float>(boxes)) / 2 + 2;
  scene.bodies.push_back(
      {.kind = BodyKind::kinematic,
       .spin = 0.4F,
       .shapes = {Shape::box({1, 2 * half}, {half, 0}), Shape::box({1, 2 * half}, {-half, 0}),
                  Shape::box({2 * half, 1}, {0, half}), Shape::box({2 * half, 1}, {0, -half})}});
  const int side = static_cast<int>(std::ceil(std::sqrt(boxes)));
  for (int i = 0; i < boxes; ++i) {
    const int row = i / side;
    scene.bodies.push_back({.id = static_cast<BodyId>(i + 1),
                            .kind = BodyKind::dynamic,
                            .position = Vec2{i % side - side / 2.0F, row - side / 2.0F} * 0.6F,
                            .shapes = {Shape::box({0.5F, 0.5F})}});
  }
  return scene;
}

}  // namespace tickscope::test
