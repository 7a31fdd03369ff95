#include <gtest/gtest.h>

#include "engine/model/mass.h"
#include "tickscope/model/frame_builder.h"
#include "ui/model/camera.h"
#include "ui/model/framing.h"
#include "ui/model/picking.h"
#include "ui/model/time_axis.h"

namespace tickscope::ui {
namespace {

Frame ground_with_two_balls(Vec2 second) {
  FrameBuilder builder;
  builder.spawn({.id = BodyId{1}, .shapes = {Shape::box({40, 2})}});
  builder.spawn(
      {.id = BodyId{2}, .kind = BodyKind::dynamic, .position = {0, 1}, .shapes = {Shape::circle(0.5F)}});
  builder.spawn(
      {.id = BodyId{3}, .kind = BodyKind::dynamic, .position = second, .shapes = {Shape::circle(0.5F)}});
  return builder.frame();
}

TEST(Camera, ZoomsAboutTheCursorEitherWayUp) {
  for (const bool y_down : {false, true}) {
    Camera camera{.center = {3, 4}, .size = {800, 600}, .y_down = y_down};
    const Vec2d under = camera.to_world({100, 50});
    EXPECT_EQ(under.y < 4, y_down);
    camera.zoom({100, 50}, 3);
    EXPECT_NEAR(length(camera.to_screen(under) - Vec2d{100, 50}), 0, 1e-9);
  }
}

TEST(TimeAxis, ZoomsAboutTheCursorDownToSingleTicksAndStaysInRange) {
  TimeAxis axis;
  axis.set_range({Tick{1000}, Tick{217'000}});
  const Tick under = axis.tick_at(0.25);
  axis.zoom(0.25, 1e9);
  EXPECT_EQ(axis.tick_at(0.25), under);
  EXPECT_EQ(axis.tick_at(0.5), under + 1);
  axis.pan(1e9);
  EXPECT_EQ(axis.tick_at(0), Tick{1000});
  axis.reveal(Tick{5000});
  EXPECT_NEAR(axis.place_of(Tick{5000}), 0.2, 1e-6);
}

TEST(Picking, PrefersTheSmallerBodyAndForgivesANearMiss) {
  const Frame frame = ground_with_two_balls({5, 5});
  EXPECT_EQ(pick(frame, {0, 0.8}, 0.1), BodyId{2});
  EXPECT_EQ(pick(frame, {9, 0}, 0.1), BodyId{1});
  EXPECT_EQ(pick(frame, {5, 5.55}, 0.1), BodyId{3});
  EXPECT_EQ(pick(frame, {5, 5.7}, 0.1), std::nullopt);
  EXPECT_EQ(pick(ground_with_two_balls({NAN, NAN}), {5, 5}, 0.1), std::nullopt);
}

TEST(Mass, IsTheSameForEitherWindingAndAnOffCentreShape) {
  for (const Shape& shape :
       {Shape::box({2, 4}, {3, 0}), Shape::polygon({{2, -2}, {2, 2}, {4, 2}, {4, -2}})}) {
    const Mass mass = mass_of({.shapes = {shape}});
    EXPECT_FLOAT_EQ(mass.mass, 8);
    EXPECT_EQ(mass.center, (Vec2{3, 0}));
    EXPECT_FLOAT_EQ(mass.inertia, 8.0F * (4 + 16) / 12 + 8 * 9);
  }
}

TEST(Framing, LeavesOutABodyThatHasFallenFarAway) {
  EXPECT_GE(overview_bounds(ground_with_two_balls({5, 9})).high.y, 9.5F);
  EXPECT_GE(overview_bounds(ground_with_two_balls({5, -5000})).low.y, -2);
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
