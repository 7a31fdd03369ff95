#include <gtest/gtest.h>

#include <set>

#include "engine/games/games.h"
#include "engine/games/tumbler.h"
#include "engine/sim/simulation.h"
#include "tickscope/model/error.h"

namespace tickscope {
namespace {

BodyId named(const Scene& scene, std::string_view name) {
  return std::ranges::find(scene.bodies, name, &BodyDef::name)->id;
}

void run(Simulation& simulation, int ticks) {
  for (int i = 0; i < ticks; ++i) simulation.step();
}

/// Returns why the action was refused, or nothing.
std::string act(Simulation& simulation, const Action& action) {
  const StepResult result = simulation.step({&action, 1});
  return result.refusals.empty() ? "" : result.refusals[0].text();
}

Scene one_box(Vec2 gravity) {
  return {.gravity = gravity,
          .bodies = {{.id = BodyId{1}},
                     {.id = BodyId{2}, .kind = BodyKind::dynamic, .shapes = {Shape::box({4, 2})}}}};
}

TEST(BundledScenes, AllRunAndKeepTheirBodiesInside) {
  for (const BundledScene& entry : bundled_scenes()) {
    const Scene scene = *bundled_scene(entry.name);
    EXPECT_EQ(scene.name, entry.name);
    Simulation simulation(scene, make_bundled_game);
    run(simulation, 240);
    if (entry.name.starts_with("glitch-")) continue;
    for (const BodyState& state : simulation.frame().states)
      EXPECT_LT(length(state.pose.position), 25) << entry.name;
  }
  EXPECT_FALSE(bundled_scene("no-such-scene"));
  EXPECT_EQ(tumbler_scene(7).bodies.size(), 8U);
}

TEST(BundledScenes, JointsHasEveryType) {
  const Scene scene = *bundled_scene("joints");
  std::set<JointType> types;
  for (const JointDef& joint : scene.joints) types.insert(joint.type);
  EXPECT_EQ(types.size(), names_of(JointType{}).size());
}

TEST(BundledGames, AnUnknownGameOrVersionIsRefusedByName) {
  for (const auto& [game, expected] : {std::pair{GameSetup{"chess"}, "no game \"chess\""},
                                       std::pair{GameSetup{"sandbox", 2}, "version 2 of \"sandbox\""}}) {
    try {
      make_bundled_game({.game = game});
      ADD_FAILURE() << expected;
    } catch (const InputError& error) {
      EXPECT_NE(std::string(error.what()).find(expected), std::string::npos) << error.what();
    }
  }
}

TEST(Sandbox, ADraggedBodyFollowsUntilReleased) {
  Simulation simulation(one_box({0, -10}), make_bundled_game);
  EXPECT_EQ(act(simulation, Action{"grab"}.with("body", BodyId{2}).with("point", Vec2{})), "");
  EXPECT_EQ(act(simulation, Action{"drag"}.with("point", Vec2{3, 4})), "");
  run(simulation, 60);
  EXPECT_LT(length(simulation.frame().states[1].pose.position - Vec2{3, 4}), 0.05);
  EXPECT_EQ(act(simulation, Action{"release"}), "");
  run(simulation, 60);
  EXPECT_LT(simulation.frame().states[1].pose.position.y, 0);
}

TEST(Sandbox, AJumpGoesAgainstGravityOrElseUp) {
  Simulation sideways(one_box({6, 0}), make_bundled_game);
  act(sideways, Action{"jump"}.with("body", BodyId{2}));
  EXPECT_NEAR(sideways.frame().states[1].velocity.x, -4.9, 1e-5);
  Simulation weightless(one_box({}), make_bundled_game);
  act(weightless, Action{"jump"}.with("body", BodyId{2}).with("speed", 2.0));
  EXPECT_EQ(weightless.frame().states[1].velocity, (Vec2{0, 2}));
  EXPECT_NE(act(weightless, Action{"jump"}.with("body", BodyId{1})).find("not dynamic"), std::string::npos);
}

TEST(Sandbox, AMotorWithNoForceGetsEnoughToLiftItsLoad) {
  Scene scene = one_box({0, -10});
  scene.joints = {{.bodies = {BodyId{1}, BodyId{2}}, .anchor = Vec2{-2, 0}}};
  Simulation simulation(scene, make_bundled_game);
  EXPECT_EQ(act(simulation, Action{"motor"}.with("joint", 0.0).with("speed", 1.0)), "");
  run(simulation, 30);
  EXPECT_NEAR(simulation.frame().states[1].spin, 1, 0.01);
  EXPECT_NE(act(simulation, Action{"motor"}.with("joint", 9.0).with("speed", 1.0)).find("no joint 9"),
            std::string::npos);
}

TEST(Sandbox, ThePlaygroundsCarCrossesTheBridge) {
  const Scene scene = *bundled_scene("sandbox");
  Simulation simulation(scene, make_bundled_game);
  for (const double joint : {1, 2})
    act(simulation, Action{"motor"}.with("joint", joint).with("speed", -10.0));
  run(simulation, 360);
  EXPECT_GT(simulation.frame().state_of(named(scene, "car"))->pose.position.x, 0);
}

}  // namespace
}  // namespace tickscope
