#include <gtest/gtest.h>

#include "engine/model/mass.h"
#include "tests/support/two_balls.h"
#include "ui/model/picking.h"
#include "ui/model/time_axis.h"

namespace tickscope::ui {
namespace {

using test::ground_with_two_balls;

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

}  // namespace
}  // namespace tickscope::ui
