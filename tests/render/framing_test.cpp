#include "ui/render/framing.h"

#include <gtest/gtest.h>

#include "engine/model/outline.h"
#include "tests/support/two_balls.h"
#include "ui/render/camera.h"

namespace tickscope::ui {
namespace {

using test::ground_with_two_balls;

TEST(Camera, ZoomsAboutTheCursorEitherWayUp) {
  for (const bool y_down : {false, true}) {
    Camera camera{.center = {3, 4}, .size = {800, 600}, .y_down = y_down};
    const Vec2d under = camera.to_world({100, 50});
    EXPECT_EQ(under.y < 4, y_down);
    camera.zoom({100, 50}, 3);
    EXPECT_NEAR(length(camera.to_screen(under) - Vec2d{100, 50}), 0, 1e-9);
  }
}

TEST(Framing, LeavesOutABodyThatHasFallenFarAway) {
  EXPECT_GE(overview_bounds(ground_with_two_balls({5, 9})).high.y, 9.5F);
  EXPECT_GE(overview_bounds(ground_with_two_balls({5, -5000})).low.y, -2);
}

TEST(Framing, LeavesOutAFallingBodyAtAnyDepthBeyondTheScenesOwnSize) {
  for (const int boxes : {0, 1, 18}) {
    for (const float depth : {30.0F, 60.0F, 130.0F, 400.0F, 5000.0F, 1e6F}) {
      FrameBuilder builder;
      builder.spawn({.id = BodyId{100}, .shapes = {Shape::box({20, 1})}});
      for (int i = 0; i < boxes; ++i)
        builder.spawn({.id = static_cast<BodyId>(i),
                       .kind = BodyKind::dynamic,
                       .position = {static_cast<float>(i - 9), 1},
                       .shapes = {Shape::box({1, 1})}});
      builder.spawn({.id = BodyId{101},
                     .kind = BodyKind::dynamic,
                     .position = {12, -depth},
                     .velocity = {0, -20},
                     .shapes = {Shape::circle(0.25F)}});
      EXPECT_GE(overview_bounds(builder.frame()).low.y, -1) << boxes << " boxes, " << depth;
    }
  }
}

TEST(Framing, TakesInPlayersWhoStandFarFromTheOnlyWall) {
  for (const float x : {0.0F, 10.0F, 60.0F}) {
    FrameBuilder builder;
    builder.spawn({.id = BodyId{1}, .position = {5, 3}, .shapes = {Shape::box({1, 5})}});
    for (const std::uint32_t id : {2, 3}) {
      const Vec2 at = id == 2 ? Vec2{} : Vec2{x, -5};
      builder.spawn(
          {.id = BodyId{id}, .kind = BodyKind::dynamic, .position = at, .shapes = {Shape::circle(0.4F)}});
    }
    const Bounds bounds = overview_bounds(builder.frame());
    EXPECT_EQ(bounds.low, bounds_of(builder.frame()).low) << x;
    EXPECT_EQ(bounds.high, bounds_of(builder.frame()).high) << x;
  }
}

}  // namespace
}  // namespace tickscope::ui
