#include <gtest/gtest.h>

#include <bit>

#include "engine/model/outline.h"
#include "engine/model/polygon.h"
#include "tests/support/files.h"
#include "tickscope/model/action.h"
#include "tickscope/model/frame_builder.h"
#include "tickscope/model/random.h"

namespace tickscope {
namespace {

using test::error_of;

TEST(Trig, AgreesWithTheCLibrary) {
  Random random(1);
  for (const double span : {1.0, 10.0, 1e3, 9e5}) {
    for (int i = 0; i < 20'000; ++i) {
      const double x = random.between(-span, span);
      const double y = random.between(-span, span);
      ASSERT_NEAR(trig::sin_cos(x).sin, std::sin(x), 1e-13) << x;
      ASSERT_NEAR(trig::sin_cos(x).cos, std::cos(x), 1e-13) << x;
      ASSERT_NEAR(trig::atan2(y, x), std::atan2(y, x), 1e-14) << y << " " << x;
    }
  }
}

TEST(Trig, HandlesTheEdges) {
  EXPECT_TRUE(std::signbit(trig::sin_cos(-0.0).sin));
  EXPECT_TRUE(std::isnan(trig::sin_cos(INFINITY).cos));
  EXPECT_NEAR(trig::sin_cos(1e7).sin, std::sin(1e7), 1e-8);
  EXPECT_NEAR(std::hypot(trig::sin_cos(3e38).sin, trig::sin_cos(3e38).cos), 1, 1e-12);
  EXPECT_EQ(trig::atan2(0, 0), 0);
  EXPECT_EQ(trig::atan2(0, -1), std::numbers::pi);
  EXPECT_EQ(trig::atan2(-1, 0), -std::numbers::pi / 2);
}

// Stored replays depend on these bits.
TEST(Trig, KeepsItsBits) {
  std::uint64_t folded = 0;
  for (int i = -5000; i <= 5000; ++i) {
    const double x = i * std::abs(i) * 0.0625 + i / 1024.0;
    for (const double value : {trig::sin_cos(x).sin, trig::sin_cos(x).cos, trig::atan2(x, 700 - i)})
      folded = Random(folded ^ std::bit_cast<std::uint64_t>(value)).next();
  }
  EXPECT_EQ(folded, 16212519106266990840U);
}

TEST(Random, IsSplitMix64) {
  Random random(0);
  EXPECT_EQ(random.next(), 0xe220a8397b1dcdafU);
  EXPECT_EQ(random.next(), 0x6e789e6aa1b965f4U);
}

/// Star-shaped, so simple. On a grid, many of its points line up.
std::vector<Vec2> random_polygon(Random& random, bool on_grid) {
  std::vector<Vec2> points(4 + random.below(30));
  for (std::size_t i = 0; i < points.size(); ++i) {
    const auto turn = trig::sin_cos(2 * std::numbers::pi * (i + random.unit() * 0.5) / points.size());
    const Vec2d point = Vec2d{turn.cos, turn.sin} * random.between(6, 14);
    points[i] = narrow(on_grid ? Vec2d{std::round(point.x), std::round(point.y)} : point);
  }
  if (random.chance(0.5)) std::ranges::reverse(points);
  return points;
}

void expect_exact_cover(const std::vector<Vec2>& points, Random& random) {
  const auto pieces = convex_pieces(points, 8);
  double area = 0;
  std::vector<Shape> shapes;
  for (const auto& piece : pieces) {
    ASSERT_TRUE(is_convex(piece));
    ASSERT_LE(piece.size(), 8U);
    ASSERT_GT(signed_area(piece), 0);
    area += signed_area(piece);
    shapes.push_back(Shape::polygon(piece));
  }
  ASSERT_NEAR(area, std::abs(signed_area(points)), 1e-9);
  for (int i = 0; i < 10; ++i) {
    const Vec2d point{random.between(-14, 14), random.between(-14, 14)};
    ASSERT_EQ(std::ranges::count_if(shapes, [&](const Shape& shape) { return contains(shape, point); }),
              contains(Shape::polygon(points), point) ? 1 : 0);
  }
}

TEST(Polygon, ConvexPiecesCoverItExactly) {
  Random random(2);
  for (int round = 0; round < 1000; ++round) {
    SCOPED_TRACE(round);
    const std::vector<Vec2> points = random_polygon(random, round % 2 == 1);
    if (crosses_itself(points)) continue;
    ASSERT_NO_FATAL_FAILURE(expect_exact_cover(points, random));
  }
}

TEST(Polygon, SplitsACombARepeatedPointAndAKeyhole) {
  Random random(3);
  expect_exact_cover({{0, 0},
                      {2, 0},
                      {5, 0},
                      {5, 3},
                      {4, 3},
                      {4, 1},
                      {3, 1},
                      {3, 3},
                      {2, 3},
                      {2, 1},
                      {1, 1},
                      {1, 3},
                      {0, 3}},
                     random);
  expect_exact_cover({{0, 0}, {2, 0}, {2, 0}, {2, 2}, {1, 1}, {0, 2}, {0, 0}}, random);
  expect_exact_cover({{0, 0}, {9, 0}, {9, 9}, {0, 9}, {0, 0}, {3, 3}, {3, 6}, {6, 6}, {6, 3}, {3, 3}},
                     random);
}

TEST(Shape, ThoseThatMeanNothingAreRefused) {
  const auto refusal = [](const Shape& shape) { return error_of([&] { check_shape(shape); }); };
  EXPECT_EQ(refusal(Shape::box({1, 0})), "a box needs a width and a height above 0");
  EXPECT_EQ(refusal(Shape::circle(NAN)), "a circle needs a radius above 0");
  EXPECT_TRUE(refusal(Shape::polygon({{0, 0}, {1, 1}, {1, 0}, {0, 1}})).starts_with("the polygon crosses"));
  EXPECT_TRUE(refusal(Shape::polygon({{0, 0}, {1, 1}, {2, 2}})).starts_with("the polygon has no area"));
  EXPECT_EQ(refusal({.kind = ShapeKind::edge, .points = {{1, 1}, {1, 1}}}), "the edge has no length");
}

TEST(Pose, TurnsTheShorterWayRound) {
  const Pose half = interpolate({{0, 0}, 3}, {{2, 4}, -3}, 0.5);
  EXPECT_EQ(half.position, (Vec2{1, 2}));
  EXPECT_NEAR(half.angle, std::numbers::pi, 1e-6);
  EXPECT_EQ(interpolate({{1, 1}, 0}, {{NAN, 0}, 0}, 0.5), (Pose{{1, 1}, 0}));
}

TEST(FrameBuilder, LeavesTheFramesThatItHandedOutAlone) {
  FrameBuilder builder;
  builder.spawn({.id = BodyId{5}, .shapes = {Shape::circle(1)}});
  const Frame first = builder.frame();
  builder.begin(Tick{1}, 10);
  builder.spawn({.id = BodyId{2}});
  builder.reshape(BodyId{5}, {Shape::circle(3)});
  ASSERT_EQ(first.bodies().size(), 1U);
  EXPECT_EQ(first.bodies()[0].reach, 1);
  EXPECT_EQ(builder.frame().bodies()[1].reach, 3);
  EXPECT_EQ(error_of([&] { builder.despawn(BodyId{9}); }), "there is no body 9 at tick 1");
}

TEST(Params, NameTheKeyThatIsWrong) {
  Params params;
  params.set("value", Vec2{0.1F, 2}).set("body", 1.5).set("big", 1e39);
  EXPECT_EQ(params.vec2("value"), (Vec2{0.1F, 2}));
  EXPECT_EQ(error_of([&] { params.number("value"); }), R"("value" must be a number)");
  EXPECT_EQ(error_of([&] { params.id("body"); }), R"("body" must be a whole number from 0 to 4294967295)");
  EXPECT_EQ(error_of([&] { params.number("big"); }), R"("big" is too large for a 32-bit float)");
  EXPECT_EQ(error_of([&] { params.number("gone"); }), R"("gone" is missing)");
}

}  // namespace
}  // namespace tickscope
