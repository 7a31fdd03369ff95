// R.U.B.E. files behave as they did in the Box2D that they were made for.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include "tests/sim/physics/scenes.h"

namespace tickscope::test {
namespace {

Scene rube_scene(const std::string& bodies, const std::string& joints, Warnings& warnings) {
  return read_scene(
      File::holding(
          "scene.json",
          fmt::format(
              R"({{"gravity":{{"x":0,"y":-10}},"warmStarting":true,"allowSleep":false,"body":[{}],"joint":[{}]}})",
              bodies, joints)),
      warnings);
}

TEST(RubePhysics, ASoftWeldSagsAsInPlanck) {
  Box2dWorld world(scene_at(data_path("field/rube-soft-weld.json")));
  run(world, 600);
  EXPECT_NEAR(world.state(BodyId{1}).pose.angle, -0.187, 0.001);
}

TEST(RubePhysics, ASpringOnALeverIsMadeForTheMassThatItFeels) {
  // A push at 1 m from the centre of 2 kg and 0.5 kg m2 meets 1 / (1/2 + 1/0.5) = 0.4 kg.
  const std::string bodies = R"({"type":0},{"type":2,"massData-mass":2,"massData-I":0.5})";
  const std::string ends = R"("bodyA":0,"bodyB":1,"anchorA":{"x":1,"y":3},"anchorB":{"x":1,"y":0})";
  for (const std::string spring :
       {R"("type":"distance","length":3,"frequency":2,"dampingRatio":0.5)",
        R"("type":"wheel","localAxisA":{"x":0,"y":1},"springFrequency":2,"springDampingRatio":0.5)"}) {
    Warnings warnings;
    const JointDef joint = rube_scene(bodies, fmt::format("{{{},{}}}", spring, ends), warnings).joints.at(0);
    const double omega = 4 * std::numbers::pi;
    EXPECT_NEAR(joint.stiffness, 0.4 * omega * omega, 1e-3) << spring;
    EXPECT_NEAR(joint.damping, 0.4 * omega, 1e-4) << spring;
    EXPECT_EQ(joint.frequency_hz, 0);
  }
}

TEST(RubePhysics, WhatIsTooFineForBox2DIsLeftOutByItsOwnName) {
  Warnings warnings;
  const Box2dWorld sliver(read_scene(File::open(data_path("field/rube-sliver.json")), warnings));
  EXPECT_EQ(sliver.def(BodyId{0}).shapes.size(), 1U);
  const Box2dWorld lines(rube_scene(R"({"fixture":[{"edge":{"vertex1":0,"vertex2":{"x":0.001,"y":0}}},)"
                                    R"({"chain":{"vertices":{"x":[0,1,1.002,2],"y":[0,0,0,1]}}}]})",
                                    "", warnings));
  EXPECT_EQ(lines.def(BodyId{0}).shapes.at(0).points.size(), 3U);
  ASSERT_EQ(warnings.size(), 3U);
  EXPECT_TRUE(warnings[0].ends_with("body[0].fixture[1]: left out a polygon that is too thin for Box2D 2.4"))
      << warnings[0];
  EXPECT_TRUE(warnings[1].ends_with("body[0].fixture[0]: left out a line that is too short for Box2D 2.4"))
      << warnings[1];
  EXPECT_TRUE(warnings[2].ends_with(
      "body[0].fixture[1].chain.vertices: left out 1 point within 5 mm of the one before"))
      << warnings[2];
}

/// The speed along x, after 70 steps, of a body on edges that run through the points.
float speed_on_edges(const std::vector<Vec2>& points, bool ghosts, const std::string& body) {
  const auto vertex = [&](const char* key, std::size_t i) {
    return fmt::format(R"("{}":{{"x":{},"y":{}}})", key, points[i].x, points[i].y);
  };
  std::string edges;
  for (std::size_t i = 0; i + 1 < points.size(); ++i) {
    edges += fmt::format(R"({}{{"edge":{{{},{})", i > 0 ? "," : "", vertex("vertex1", i),
                         vertex("vertex2", i + 1));
    if (ghosts && i > 0) edges += R"(,"hasVertex0":true,)" + vertex("vertex0", i - 1);
    if (ghosts && i + 2 < points.size()) edges += R"(,"hasVertex3":true,)" + vertex("vertex3", i + 2);
    edges += "}}";
  }
  Warnings warnings;
  Box2dWorld world(rube_scene(
      fmt::format(R"({{"fixture":[{}]}},{{"type":2,"awake":true,"fixedRotation":true,{}}})", edges, body), "",
      warnings));
  run(world, 70);
  EXPECT_GT(position(world, 1).y, 0);
  return world.state(BodyId{1}).velocity.x;
}

TEST(RubePhysics, AnEdgesNeighboursSmoothItsSeamsAndCornersOnBothSides) {
  const std::string box =
      R"("position":{"x":0,"y":4},"linearVelocity":{"x":7,"y":0},"fixture":[)"
      R"({"density":1,"polygon":{"vertices":{"x":[-0.4,0.4,0.4,-0.4],"y":[-0.8,-0.8,0.8,0.8]}}}])";
  const std::string sled =
      R"("position":{"x":-3,"y":0.015},"linearVelocity":{"x":2,"y":0},"fixture":[)"
      R"({"density":1,"polygon":{"vertices":{"x":[1.7,-1.7,-1.2,1.2],"y":[0.3,0.3,0,0]}}}])";
  std::vector<Vec2> flat;
  for (int x = -2; x < 22; ++x) flat.push_back({static_cast<float>(x), 0});
  std::vector<Vec2> ledge{{-8, 0}, {0, 0}, {1.532F, -1.286F}};
  EXPECT_EQ(speed_on_edges(flat, false, box), 0);
  for (int side = 0; side < 2; ++side) {
    EXPECT_NEAR(speed_on_edges(flat, true, box), 7, 1e-3);
    EXPECT_NEAR(speed_on_edges(ledge, true, sled), 2, 1e-3);
    std::ranges::reverse(flat);
    std::ranges::reverse(ledge);
  }
}

TEST(RubePhysics, TheFreeEndOfAChainStopsABall) {
  Warnings warnings;
  Box2dWorld world(rube_scene(
      R"({"fixture":[{"chain":{"vertices":{"x":[0,0],"y":[0,-5]}}}]},)"
      R"({"type":2,"awake":true,"position":{"x":0.01,"y":1},"fixture":[{"density":1,"circle":{"radius":0.5}}]})",
      "", warnings));
  run(world, 30);
  EXPECT_NEAR(position(world, 1).y, 0.5, 0.03);
}

TEST(World, ABallRestsOnAPolygonThatIsThinnerThanLaterBox2DWelds) {
  Box2dWorld world(scene_at(data_path("field/thin-polygon.json")));
  run(world, 300);
  EXPECT_NEAR(position(world, 2).y, 0.22, 0.01);
}

}  // namespace
}  // namespace tickscope::test
