#include <gtest/gtest.h>

#include "tests/lagcomp/figures.h"

namespace tickscope {
namespace {

using namespace test;

/// The reference walks along the ray by the distance to the nearest surface.
double walk(const Shot& shot, const Figure& figure) {
  const Point direction = point_of(shot.direction) / std::abs(point_of(shot.direction));
  for (double distance = 0; distance <= shot.range;) {
    const double gap = gap_to(figure, point_of(shot.origin) + direction * distance) - shot.width / 2;
    if (gap < 1e-7) return distance;
    distance += gap;
  }
  return INFINITY;
}

std::pair<double, std::optional<BodyId>> reference(const Shot& shot, const std::vector<Target>& targets) {
  std::pair<double, std::optional<BodyId>> best{INFINITY, std::nullopt};
  for (const Target& target : targets) {
    const BodyId id = target.def->id;
    if (id == shot.shooter || std::ranges::count(shot.ignore, id) > 0) continue;
    for (const Shape& shape : target.def->shapes) {
      if ((shape.sensor && shape.part.empty()) || (shot.mask.value_or(~0U) & shape.filter.category) == 0)
        continue;
      best = std::min(best, {walk(shot, figure_of(shape, target.pose)), id});
    }
  }
  return best;
}

TEST(Ray, AgreesWithBruteForceOnRandomWorlds) {
  int inside = 0;
  int hits = 0;
  int misses = 0;
  for (int seed = 0; seed < 80; ++seed) {
    Random random(seed);
    std::vector<Target> targets;
    for (std::uint32_t id = 0; id < 10; ++id) {
      const Pose pose{random_point(random, 8), static_cast<float>(random.between(-300, 300))};
      targets.push_back(target(id * 7 % 10, pose, {random_shape(random), random_shape(random)}));
    }
    for (int i = 0; i < 25; ++i) {
      Shot shot{.shooter = static_cast<BodyId>(random.below(10)),
                .origin = random_point(random, 8),
                .direction = random_point(random, 3),
                .range = static_cast<float>(random.between(1, 25))};
      if (random.chance(0.5)) shot.width = random.between(0.01, 1);
      if (random.chance(0.3)) shot.mask = random.below(8);
      if (random.chance(0.3)) shot.ignore = {static_cast<BodyId>(random.below(10))};
      const auto [distance, body] = reference(shot, targets);
      const auto hit = cast(server_ray(shot), targets);
      ASSERT_EQ(hit.has_value(), std::isfinite(distance)) << seed << " " << i;
      ++(!hit ? misses : distance == 0 ? inside : hits);
      if (!hit) continue;
      ASSERT_EQ(hit->body, body) << seed << " " << i;
      ASSERT_NEAR(hit->distance, distance, 1e-4) << seed << " " << i;
      ASSERT_LE(length(hit->point - server_ray(shot).at(hit->distance)), shot.width / 2 + 1e-5);
    }
  }
  EXPECT_GT(std::min({inside, hits, misses}), 150);
}

const Ray along_x = ray_between({0, 0}, {20, 0});

TEST(Ray, TiesGoToTheLowerIdInAnyOrder) {
  std::vector targets{target(7, {{5.3F, 0}}, {Shape::circle(0.3F)}),
                      target(3, {{5.1F, 0}}, {Shape::box({0.2F, 1})})};
  EXPECT_EQ(cast(along_x, targets)->body, BodyId{3});
  std::ranges::reverse(targets);
  EXPECT_EQ(cast(along_x, targets)->body, BodyId{3});
}

TEST(Ray, DoesNotSlipThroughACornerOrAlongAnEdge) {
  const Shape wedge{.kind = ShapeKind::chain, .points = {{1, 1}, {0, 0}, {1, -1}}};
  EXPECT_EQ(cast(along_x, std::vector{target(1, {{5, 0}}, {wedge})})->distance, 5);
  const Shape in_line{.kind = ShapeKind::edge, .points = {{3, 0}, {1, 0}}};
  EXPECT_EQ(cast(along_x, std::vector{target(1, {{5, 0}}, {in_line})})->distance, 6);
}

TEST(Ray, ReachesExactlyItsRangeAndSkipsANonFiniteBody) {
  EXPECT_TRUE(cast(along_x, std::vector{target(1, {{21, 0}}, {Shape::circle(1)})}));
  EXPECT_FALSE(cast(along_x, std::vector{target(1, {{21.01F, 0}}, {Shape::circle(1)})}));
  EXPECT_FALSE(cast(along_x, std::vector{target(1, {{5, 0}, NAN}, {Shape::circle(1)})}));
}

TEST(Ray, ClosestApproachIsTheGapOfAMiss) {
  const auto approach =
      closest_approach(along_x, target(1, {{5, 2}, std::numbers::pi_v<float> / 4}, {Shape::box({1, 1})}));
  EXPECT_NEAR(approach->gap, 2 - std::sqrt(0.5), 1e-6);
  EXPECT_NEAR(approach->on_ray.x, 5, 1e-6);
  EXPECT_EQ(closest_approach(along_x, target(1, {{5, 0.5F}}, {Shape::circle(1)}))->gap, 0);
  EXPECT_FALSE(closest_approach(along_x, target(1, {}, {Shape::circle(1)}), "head"));
}

TEST(Ray, RankingTakesTheNearestShapeOfTheBestPartThatItPassesThrough) {
  const auto part = [](const char* name, Vec2 center) {
    return Shape{.kind = ShapeKind::circle, .radius = 0.5F, .center = center, .part = name};
  };
  const Target body = target(
      1, {{5, 0}}, {part("arm", {}), part("head", {4, 0}), part("head", {2, 0.6F}), part("eye", {1, 3})});
  const auto best = [&](const Ray& ray, const std::vector<std::string>& parts) {
    return ranked(*cast(ray, {&body, 1}), ray, *body.def, body.pose, parts);
  };
  EXPECT_EQ(best(along_x, {"eye", "head", "arm"}).distance, 8.5);
  EXPECT_EQ(best(along_x, {"arm", "head"}).distance, 4.5);
  EXPECT_EQ(best(along_x, {"eye"}).distance, 4.5);
  EXPECT_EQ(best(ray_between({0, 0}, {8, 0}), {"head"}).distance, 4.5);

  Ray wide = along_x;
  wide.radius = 0.25;
  const Hit hit = best(wide, {"head"});
  EXPECT_EQ(hit.shape, &body.def->shapes[2]);
  EXPECT_NEAR(length(hit.point - Vec2d{7, 0.6}), 0.5, 1e-6);
}

}  // namespace
}  // namespace tickscope
