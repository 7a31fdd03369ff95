// One step of a projectile against one body that moves and turns.
#include <gtest/gtest.h>

#include "tests/lagcomp/figures.h"

namespace tickscope {
namespace {

using namespace test;

struct Crossing {
  Ray step;
  Target body;
  Pose to;

  Figure figure_at(double share) const {
    return figure_of(body.def->shapes[0], interpolate(body.pose, to, share));
  }
  double gap_at(double share) const {
    return gap_to(figure_at(share), point_of(step.at(step.range * share))) - step.radius;
  }
  /// The first share at which the gap is down to `gap`. It advances no faster than the gap can close.
  double first_within(double gap) const {
    const double fastest = step.range + length(to.position - body.pose.position) +
                           std::abs(shorter_arc(body.pose.angle, to.angle)) * body.reach;
    for (double share = 0; share <= 1;) {
      const double left = gap_at(share) - gap;
      if (left < 1e-4) return share;
      share += left / fastest;
    }
    return INFINITY;
  }
};

TEST(Sweep, AgreesWithSmallStepsToAThousandthOfTheReach) {
  Random random(5);
  int hits = 0;
  for (int i = 0; i < 1500; ++i) {
    Shape shape = random_shape(random);
    shape.sensor = false;
    Crossing crossing{ray_between(widen(random_point(random, 5)), widen(random_point(random, 5))),
                      target(1, random_pose(random, 2), {shape}), random_pose(random, 2)};
    crossing.step.radius = random.between(0.05, 0.5);
    const bool turns = random.chance(0.7);
    if (!turns) crossing.to.angle = crossing.body.pose.angle;
    const double error = 1e-5 + (turns ? 1e-3 * (crossing.body.reach + crossing.step.radius) : 0);

    const auto hit = sweep(crossing.step, *crossing.body.def, crossing.body.pose, crossing.to);
    const double surely = crossing.first_within(-error - 1e-4);
    ASSERT_TRUE(hit || surely > 1) << i;
    if (!hit) continue;
    ++hits;
    const double share = hit->distance / crossing.step.range;
    ASSERT_LE(share, surely + 1e-6) << i;
    ASSERT_LE(crossing.gap_at(share), error) << i;
    ASSERT_LE(gap_to(crossing.figure_at(share), point_of(hit->point)), 1e-5) << i;
    ASSERT_LE(length(hit->point - crossing.step.at(hit->distance)), crossing.step.radius + error) << i;
  }
  EXPECT_GT(hits, 400);
}

TEST(Sweep, APointNeverSlipsThroughATurningEdge) {
  const Target blade = target(1, {}, {{.kind = ShapeKind::edge, .points = {{-5, 0}, {5, 0}}}});
  Random random(6);
  for (int i = 0; i < 2000; ++i) {
    // It starts above the blade and ends below it, however far it goes itself.
    const double x = random.between(1, 4);
    const double y = random.between(0, 0.2);
    const Ray step = ray_between({x, y}, {x, i % 2 == 0 ? y : -y});
    ASSERT_TRUE(sweep(step, *blade.def, {{}, -0.1F}, {{}, static_cast<float>(random.between(0.3, 1))})) << i;
  }
}

TEST(Sweep, IsTheRayForABodyThatStandsStill) {
  Random random(7);
  for (int i = 0; i < 2000; ++i) {
    const Target body = target(1, random_pose(random, 2), {random_shape(random), random_shape(random)});
    Ray step = ray_between(widen(random_point(random, 5)), widen(random_point(random, 5)));
    step.radius = i % 2 == 0 ? 0 : 0.2;
    step.mask = random.below(8);
    const auto swept = sweep(step, *body.def, body.pose, body.pose);
    const auto hit = cast(step, {&body, 1});
    ASSERT_EQ(swept.has_value(), hit.has_value()) << i;
    if (!hit) continue;
    ASSERT_EQ(swept->shape, hit->shape) << i;
    ASSERT_NEAR(swept->distance, hit->distance, 1e-9) << i;
    ASSERT_NEAR(length(swept->point - hit->point), 0, 1e-5) << i;
  }
}

}  // namespace
}  // namespace tickscope
