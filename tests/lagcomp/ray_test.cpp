#include <gtest/gtest.h>

#include <complex>

#include "engine/lagcomp/query.h"
#include "engine/model/outline.h"
#include "tickscope/model/random.h"

namespace tickscope {
namespace {

// The reference shares nothing with the query: it walks along the ray by the distance to the nearest surface,
// in world space, with the C library's trigonometry.
using Point = std::complex<double>;

Point point_of(Vec2 v) { return {v.x, v.y}; }

struct Figure {
  std::vector<Point> points;
  double radius = 0;
  bool solid = false;
};

Figure figure_of(const Shape& shape, const Pose& pose) {
  Figure figure{{}, shape.radius, shape.kind == ShapeKind::box || shape.kind == ShapeKind::polygon};
  for (const Vec2 point : shape.points) figure.points.push_back(point_of(point));
  const Point half = point_of(shape.size) / 2.0;
  if (shape.kind == ShapeKind::box) figure.points = {half, std::conj(half), -half, -std::conj(half)};
  if (shape.kind == ShapeKind::circle) figure.points = {0, 0};
  if (figure.solid || shape.loop) figure.points.push_back(figure.points[0]);
  for (Point& point : figure.points) {
    point = (point * std::polar<double>(1, shape.angle) + point_of(shape.center)) *
                std::polar<double>(1, pose.angle) +
            point_of(pose.position);
  }
  return figure;
}

double gap_to(const Figure& figure, Point from) {
  double gap = INFINITY;
  double winding = 0;
  for (std::size_t i = 1; i < figure.points.size(); ++i) {
    const Point a = figure.points[i - 1] - from;
    const Point b = figure.points[i] - from;
    gap = std::min(gap, std::abs(a == b ? a : a + (b - a) * std::clamp((a / (a - b)).real(), 0.0, 1.0)));
    winding += std::arg(b / a);
  }
  return figure.solid && std::abs(winding) > 3 ? 0 : gap - figure.radius;
}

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

Vec2 random_point(Random& random, double span) {
  return narrow({random.between(-span, span), random.between(-span, span)});
}

Shape random_shape(Random& random) {
  Shape shape{.kind = static_cast<ShapeKind>(random.below(5)),
              .center = random_point(random, 1),
              .angle = static_cast<float>(random.between(-4, 4))};
  if (shape.kind == ShapeKind::box) shape.size = random_point(random, 1) + Vec2{1.2F, 1.2F};
  if (shape.kind == ShapeKind::circle) shape.radius = random.between(0.1, 1.5);
  const std::size_t count = shape.kind == ShapeKind::edge      ? 2
                            : shape.kind >= ShapeKind::polygon ? 4 + random.below(7)
                                                               : 0;
  for (std::size_t i = 0; i < count; ++i) {
    const Point point = std::polar(random.between(0.3, 2), 6.28 * i / count);
    shape.points.push_back(narrow({point.real(), point.imag()}));
  }
  shape.loop = shape.kind == ShapeKind::chain && random.chance(0.5);
  shape.sensor = random.chance(0.2);
  shape.part = random.chance(0.5) ? "head" : "";
  shape.filter.category = 1U << random.below(3);
  return shape;
}

Target target(std::uint32_t id, Pose pose, std::vector<Shape> shapes) {
  const float reach = reach_of(shapes);
  return {std::make_shared<BodyDef>(BodyDef{.id = BodyId{id}, .shapes = std::move(shapes)}), pose, reach};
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

}  // namespace
}  // namespace tickscope
