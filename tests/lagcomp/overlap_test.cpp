// A swing's or a blast's area against one body.
#include "engine/lagcomp/overlap.h"

#include <gtest/gtest.h>

#include <map>

#include "tests/lagcomp/figures.h"

namespace tickscope {
namespace {

using namespace test;

TEST(Overlap, AgreesWithBruteForceForEveryPairOfKinds) {
  Random random(3);
  std::map<std::tuple<ShapeKind, ShapeKind, bool>, int> seen;
  for (int i = 0; i < 6000; ++i) {
    // Some are small enough to lie wholly inside the other.
    const Shape area = scaled(random_shape(random), random.chance(0.2) ? 0.1F : 1);
    Shape shape = scaled(random_shape(random), random.chance(0.2) ? 0.1F : 1);
    shape.sensor = false;
    const Target body = target(1, random_pose(random, 1.5), {shape});
    const Pose placed = random_pose(random, 1.5);
    const Ray aim{widen(placed.position), {std::cos(double{placed.angle}), std::sin(double{placed.angle})}};
    const Figure area_figure = figure_of(area, placed);
    const Figure body_figure = figure_of(shape, body.pose);
    const double gap = gap_between(area_figure, body_figure);

    const Approach approach = closest_approach(aim, area, body).value();
    ASSERT_NEAR(approach.gap, gap, 1e-5) << i;
    ASSERT_NEAR(length(approach.on_body - approach.on_ray), gap, 1e-5) << i;
    ASSERT_LT(gap_to(area_figure, point_of(approach.on_ray)), 1e-5) << i;
    ASSERT_LT(gap_to(body_figure, point_of(approach.on_body)), 1e-5) << i;

    const auto hit = nearest_overlapped(PlacedArea(area, aim), aim, *body.def, body.pose);
    ASSERT_EQ(hit.has_value(), approach.gap == 0) << i;
    ++seen[{area.kind, shape.kind, hit.has_value()}];
    if (!hit) continue;
    ASSERT_NEAR(hit->distance, std::max(0.0, gap_to(body_figure, point_of(aim.origin))), 1e-5) << i;
    ASSERT_NEAR(length(hit->point - aim.origin), hit->distance, 1e-5) << i;
    ASSERT_LT(gap_to(body_figure, point_of(hit->point)), 1e-5) << i;
  }
  EXPECT_EQ(seen.size(), 5U * 5 * 2);
}

TEST(Overlap, TouchingCountsAndALoopHasNoInside) {
  const auto gap = [](const Shape& area, const Shape& shape, float x) {
    return closest_approach(Ray{}, area, target(1, {{x, 0}}, {shape}))->gap;
  };
  for (const Shape& area : {Shape::box({2, 2}), Shape::circle(1)}) {
    for (const Shape& shape : {Shape::box({2, 2}), Shape::circle(1)}) {
      EXPECT_EQ(gap(area, shape, 2), 0);
      EXPECT_EQ(gap(area, shape, 2.5F), 0.5);
    }
  }
  const Shape loop{.kind = ShapeKind::chain, .points = {{-3, -3}, {3, -3}, {3, 3}, {-3, 3}}, .loop = true};
  EXPECT_EQ(gap(Shape::circle(1), loop, 0), 2);
  EXPECT_EQ(gap(loop, Shape::box({2, 2}), 0), 2);
}

}  // namespace
}  // namespace tickscope
