// A small frame for tests of picking and framing.
#pragma once

#include "tickscope/model/frame_builder.h"

namespace tickscope::test {

inline Frame ground_with_two_balls(Vec2 second) {
  FrameBuilder builder;
  builder.spawn({.id = BodyId{1}, .shapes = {Shape::box({40, 2})}});
  builder.spawn(
      {.id = BodyId{2}, .kind = BodyKind::dynamic, .position = {0, 1}, .shapes = {Shape::circle(0.5F)}});
  builder.spawn(
      {.id = BodyId{3}, .kind = BodyKind::dynamic, .position = second, .shapes = {Shape::circle(0.5F)}});
  return builder.frame();
}

}  // namespace tickscope::test
