// Capsules and rounded shapes, in the simulation and before the glitch detectors.
#include "engine/analysis/glitches/solid.h"
#include "engine/model/mass.h"
#include "tests/analysis/capture.h"
#include "tests/analysis/runs.h"
#include "tests/lagcomp/figures.h"
#include "tests/support/text.h"

namespace tickscope::test {
namespace {

constexpr std::array rounded_shapes{
    R"({"capsule":[[-0.5,0],[0.5,0]],"radius":0.25})",
    R"({"capsule":[[0,0],[0,0]],"radius":0.25})",
    R"({"rounded_box":[1,0.2],"radius":0.15})",
    R"({"rounded_box":[1,0],"radius":0.25})",
    R"({"rounded_polygon":[[-0.6,-0.15],[0,0.3],[0.6,-0.15]],"radius":0.1})",
    R"({"rounded_polygon":[[-0.6,-0.15],[0.6,-0.15],[0.6,0.3],[0,0],[-0.6,0.3]],"radius":0.1})"};

/// Body 2 over a floor whose top is at 0.
Scene over_floor(const std::string& shape, const std::string& settings,
                 const std::string& floor = R"({"box":[80,1]})") {
  return scene_from(
      R"({"format":"tickscope-scene","version":1,"bodies":[{"id":1,"position":[0,-0.5],"shapes":[)" + floor +
      R"(]},{"id":2,"kind":"dynamic",)" + settings + R"(,"shapes":[)" + shape + "]}]}");
}

TEST(RoundedGlitches, AShapeThatRestsOrRollsIsNoFinding) {
  for (const char* shape : rounded_shapes) {
    for (const char* floor : {R"({"box":[80,1]})", R"({"capsule":[[-40,0],[40,0]],"radius":0.5})"}) {
      const Recording rested = played(over_floor(shape, R"("position":[0,1])", floor), 180);
      EXPECT_EQ(found_in(rested), "") << shape;
      EXPECT_NEAR(rested.frame(Tick{180}).states[1].pose.position.y, 0.25, 0.006) << shape << floor;
      const Scene rolling = over_floor(shape, R"("position":[0,1],"velocity":[5,0],"spin":-9)", floor);
      for (const bool as_capture : {false, true})
        EXPECT_EQ(found_in(played(rolling, 240, {}, as_capture)), "") << shape << floor;
    }
  }
}

TEST(RoundedGlitches, ACapsuleSlidesOverSeamsWithoutCatching) {
  std::string tiles;
  for (int x = -2; x < 30; ++x)
    tiles += fmt::format(R"({}{{"box":[1,1],"center":[{},0]}})", x > -2 ? "," : "", x);
  const Recording run =
      played(over_floor(R"({"capsule":[[0,-0.4],[0,0.4]],"radius":0.3,"friction":0})",
                        R"("position":[0,0.71],"velocity":[4,0],"fixed_rotation":true)", tiles),
             240);
  EXPECT_EQ(found_in(run), "");
  EXPECT_NEAR(run.frame(Tick{240}).states[1].pose.position.x, 16, 0.5);
}

TEST(RoundedGlitches, APelletThatPassesThroughTheRoundingTunnelsAndOneBesideItDoesNot) {
  for (const auto& [y, found] : {std::pair{0.0F, "tunnelling 2 1;"}, {1.1F, "tunnelling 2 1;"}, {1.3F, ""}}) {
    Scene scene = scene_from(R"({"format":"tickscope-scene","version":1,"gravity":[0,0],"bodies":[
      {"id":1,"kind":"dynamic","position":[9.2,0],"shapes":[{"capsule":[[0,-1],[0,1]],"radius":0.2}]},
      {"id":2,"kind":"dynamic","velocity":[100,0],"shapes":[{"capsule":[[-0.05,0],[0.05,0]],"radius":0.03}]}]})");
    scene.bodies[1].position.y = y;
    EXPECT_EQ(found_in(played(scene, 10)), found) << y;
  }
}

TEST(RoundedGlitches, AShapeThatIsSunkIsFoundWithItsDepth) {
  for (const char* shape : rounded_shapes) {
    // A lid holds it 10 cm into the floor, or as far into the lid.
    const Scene scene = over_floor(shape, R"("position":[0,0.15],"fixed_rotation":true)",
                                   R"({"box":[80,1]},{"box":[80,1],"center":[0,1.3]})");
    const GlitchReport report = report_of(played(scene, 120));
    const auto sunk = std::ranges::find(report.glitches, GlitchKind::penetration, &Glitch::kind);
    ASSERT_NE(sunk, report.glitches.end()) << shape;
    EXPECT_GT(sunk->size, 0.09) << shape;
    EXPECT_LT(sunk->size, 0.36) << shape;
  }
}

glitches::Solid solid_of(Shape shape) {
  shape.sensor = false;
  return {std::make_shared<BodyDef>(BodyDef{.kind = BodyKind::dynamic, .shapes = {std::move(shape)}}), 1,
          false};
}

Shape random_rounded(Random& random) {
  for (;;) {
    if (Shape shape = random_shape(random); shape.radius > 0 && shape.kind != ShapeKind::circle) return shape;
  }
}

TEST(RoundedGlitches, GapsAgreeWithBruteForce) {
  Random random(11);
  for (int i = 0; i < 500; ++i) {
    const Shape a = random_rounded(random);
    const Shape b = random_shape(random);
    const Pose pose = random_pose(random, 4);
    const glitches::Placement placed{widen(pose.position), {std::cos(pose.angle), std::sin(pose.angle)}};
    const glitches::Solid first = solid_of(a);
    const glitches::Solid second = solid_of(b);
    double gap = INFINITY;
    for (const glitches::Piece& own : first.pieces) {
      for (const glitches::Piece& other : second.pieces) gap = std::min(gap, gap_between(own, other, placed));
    }
    ASSERT_NEAR(std::max(gap, 0.0), gap_between(figure_of(a, pose), figure_of(b, {})), 1e-5) << i;
  }
}

TEST(RoundedGlitches, CapsulesInLineOrSideBySideHaveTheirTrueGap) {
  const glitches::Solid solid = solid_of(Shape::capsule({-1, 0}, {1, 0}, 0.5F));
  const auto gap_at = [&](Vec2d at) { return gap_between(solid.pieces[0], solid.pieces[0], {at}); };
  EXPECT_NEAR(gap_at({4, 0}), 1, 1e-9);
  EXPECT_NEAR(gap_at({2.75, 0}), -0.25, 1e-9);
  EXPECT_NEAR(gap_at({0.5, 0.75}), -0.25, 1e-9);
  EXPECT_NEAR(gap_at({0, 0}), -1, 1e-9);
}

TEST(RoundedGlitches, ALineEntersAndLeavesOnTheSurface) {
  Random random(12);
  int crossed = 0;
  for (int i = 0; i < 300; ++i) {
    const Shape shape = random_rounded(random);
    if (shape.kind == ShapeKind::polygon) continue;
    const glitches::Solid solid = solid_of(shape);
    const Vec2d from = widen(random_point(random, 3));
    const Vec2d to = widen(random_point(random, 3));
    const auto gap_at = [&](double share) {
      return gap_to(figure_of(shape, {}), point_of(from + (to - from) * share));
    };
    const auto crossing = crossing_of(solid.pieces[0], from, to);
    for (int step = 0; step <= 20 && !crossing; ++step) ASSERT_GT(gap_at(step / 20.0), 0) << i;
    if (!crossing) continue;
    ++crossed;
    ASSERT_LT(crossing->enter, crossing->leave) << i;
    ASSERT_NEAR(gap_at(crossing->enter), 0, 1e-5) << i;
    ASSERT_NEAR(gap_at(crossing->leave), 0, 1e-5) << i;
  }
  EXPECT_GT(crossed, 50);
}

TEST(RoundedGlitches, MassAgreesWithCountingSmallSquares) {
  for (const char* text : rounded_shapes) {
    BodyDef body = over_floor(text, R"("angle":0)").bodies[1];
    body.shapes[0].center = {0.2F, -0.1F};
    body.shapes[0].angle = 0.4F;
    const Figure figure = figure_of(body.shapes[0], {});
    constexpr double side = 0.02;
    double area = 0;
    double inertia = 0;
    Point sum;
    for (int i = 0; i < 120 * 120; ++i) {
      const Point at = Point(i % 120 - 59.5, std::floor(i / 120.0) - 59.5) * side;
      if (gap_to(figure, at) > 0) continue;
      area += side * side;
      sum += at * (side * side);
      inertia += std::norm(at) * side * side;
    }
    const Mass mass = mass_of(body);
    EXPECT_NEAR(mass.mass / area, 1, 0.02) << text;
    EXPECT_NEAR(mass.inertia / inertia, 1, 0.02) << text;
    EXPECT_NEAR(std::abs(point_of(mass.center) - sum / area), 0, 0.004) << text;
    EXPECT_NEAR(solid_of(body.shapes[0]).mass, mass.mass, 1e-5) << text;
  }
}

}  // namespace
}  // namespace tickscope::test
