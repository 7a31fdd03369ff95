#include "engine/games/tumbler.h"

namespace tickscope {

Scene tumbler_scene(int boxes) {
  const double side = std::sqrt(std::max(boxes, 0));
  const auto half = static_cast<float>(side / 2 + 2);
  const float span = 2 * half + 2;
  const float out = half + 0.5F;
  Scene scene{.name = "tumbler", .allow_sleep = false};
  scene.bodies.push_back({.id = BodyId{0},
                          .name = "drum",
                          .kind = BodyKind::kinematic,
                          .spin = 0.4F,
                          .shapes = {Shape::box({span, 1}, {0, -out}), Shape::box({span, 1}, {0, out}),
                                     Shape::box({1, span}, {-out, 0}), Shape::box({1, span}, {out, 0})}});
  const auto columns = static_cast<int>(std::ceil(side));
  const double middle = (columns - 1) / 2.0;
  for (int i = 0; i < boxes; ++i) {
    const int row = i / columns;
    scene.bodies.push_back({.id = static_cast<BodyId>(i + 1),
                            .kind = BodyKind::dynamic,
                            .position = narrow(Vec2d{i % columns - middle, row - middle} * 0.75),
                            .shapes = {Shape::box({0.5F, 0.5F})}});
  }
  return scene;
}

}  // namespace tickscope
