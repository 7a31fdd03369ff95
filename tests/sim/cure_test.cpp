// Cures are proven, the smallest comes first, and a failure says why.
#include "engine/sim/cure/cure.h"

#include "engine/sim/cure/nudge.h"
#include "engine/sim/cure/tile_outline.h"
#include "engine/sim/replay.h"
#include "tests/analysis/capture.h"
#include "tests/analysis/runs.h"
#include "tests/support/text.h"

namespace tickscope::test {
namespace {

class Cure : public testing::Test {
 protected:
  CureReport cures_for(const Recording& replay, double budget_seconds = 1e6) {
    return find_cures(replay, report_of(replay).glitches.at(0), {}, make_bundled_game, budget_seconds,
                      progress);
  }
  static const Treatment& tried(const CureReport& report, std::string_view remedy) {
    return report.treatments.at(std::ranges::find(report.treatments, remedy, &Treatment::remedy) -
                                report.treatments.begin());
  }
  static Recording replay_of(const ReplayPlan& plan) {
    return played(plan.scene, static_cast<int>(raw(plan.ticks)), plan.inputs());
  }

  Progress progress;
};

class BundledCure : public Cure, public testing::WithParamInterface<std::pair<const char*, const char*>> {};

TEST_P(BundledCure, EveryCureLeavesNoGlitchAndTheBestHoldsFromStartsThatItNeverSaw) {
  const CureReport report = cures_for(played(*bundled_scene(std::string("glitch-") + GetParam().first), 300));
  ASSERT_NE(report.best(), nullptr);
  EXPECT_EQ(report.best()->remedy, GetParam().second);
  EXPECT_EQ(report.nudges_with_glitch, 8U);
  for (const Treatment& each : report.treatments) {
    EXPECT_EQ(each.cured, each.failure.empty()) << each.remedy;
    EXPECT_NE(each.edit.from, each.edit.to) << each.remedy;
    EXPECT_TRUE(each.edit.box2d.ends_with(';')) << each.edit.box2d;
    EXPECT_EQ(each.cured ? found_in(replay_of(*each.plan)) : "", "") << each.remedy;
  }
  for (int nudge = 100; nudge < 103; ++nudge)
    EXPECT_EQ(found_in(replay_of(cure::nudged(*report.best()->plan, nudge))), "");
}

INSTANTIATE_TEST_SUITE_P(
    EveryKind, BundledCure,
    testing::Values(std::pair{"tunnelling", "bullet"}, std::pair{"ghost-collision", "chain"},
                    std::pair{"penetration", "more_room"}, std::pair{"explosion", "restitution"},
                    std::pair{"energy-gain", "restitution"}, std::pair{"jitter", "restitution_threshold"},
                    std::pair{"joint-stretch", "rope"}, std::pair{"speed-clamp", "smaller_steps"},
                    std::pair{"out-of-world", "new_wall"},
                    std::pair{"lost-bounce", "restitution_threshold"}));

TEST_F(Cure, SaysSoWhenNothingWorks) {
  const CureReport report = cures_for(played(*bundled_scene("glitch-non-finite"), 30));
  EXPECT_EQ(report.best(), nullptr);
  EXPECT_EQ(report.summary(), "Nothing that was tried cures it.");
  EXPECT_TRUE(has(tried(report, "iterations").failure, "still there"));
}

TEST_F(Cure, AWallThatOnlyMakesTheWorldLargerIsNoCure) {
  // The ball passes through any wall, and the longest one reaches 80 m below the ground.
  Scene scene = *bundled_scene("glitch-out-of-world");
  scene.bodies[0].shapes[0].filter.category = 2;
  scene.bodies[1].shapes[0] = Shape::circle(2);
  scene.bodies[1].shapes[0].filter.mask = 2;
  scene.bodies[1].position = {4, 2};
  const int ticks = static_cast<int>(raw(report_of(played(scene, 600)).glitches.at(0).tick));
  EXPECT_EQ(cures_for(played(scene, ticks)).best(), nullptr);
}

TEST_F(Cure, FindsTheFewestStepsThatCarryTheSpeed) {
  // 300 m/s and its nudges need more than 150 steps of 2 m.
  EXPECT_EQ(cures_for(played(*bundled_scene("glitch-speed-clamp"), 60)).best()->change(),
            "the steps in a second: from 60 to 180");
}

TEST_F(Cure, AChangeThatWorksOnlyFromTheOneStartIsNoCure) {
  Scene scene = *bundled_scene("glitch-tunnelling");
  scene.bodies[0].position.x = 9.17F;  // At 120 Hz a step ends just here.

  Scene faster = scene;
  faster.tick_hz = 120;
  ASSERT_EQ(found_in(played(faster, 40)), "");
  EXPECT_GT(std::stod(tried(cures_for(played(scene, 20)), "smaller_steps").edit.to), 500);
}

TEST_F(Cure, HoldsWhereverTheStepsOfABodyThatAnActionLaunchesFall) {
  Scene scene = *bundled_scene("glitch-tunnelling");
  scene.bodies.pop_back();
  scene.bodies[0].position.x = 3;
  scene.bodies[1].velocity = {};
  InputLog inputs;
  inputs.add(Tick{5}, on_body("set_velocity", 2, {80, 0}));
  const CureReport report = cures_for(played(scene, 30, inputs));
  for (const char* remedy : {"thicker_wall", "smaller_steps"}) {
    ASSERT_TRUE(tried(report, remedy).cured) << remedy;
    ReplayPlan plan = *tried(report, remedy).plan;
    for (int i = 0; i < 27; ++i) {
      plan.scene.bodies[1].position.x -= 0.05F;
      EXPECT_EQ(found_in(replay_of(plan)), "") << remedy << i;
    }
  }
}

TEST_F(Cure, GivesTheLineThatMovesABodyAsTheReplayDid) {
  Scene scene = *bundled_scene("glitch-penetration");
  scene.bodies[1].position.x = 5;
  InputLog inputs;
  inputs.add(Tick{30}, on_body("set_position", 2, {0, 0.5F}));
  const Treatment clear = cures_for(played(scene, 120, inputs)).treatments.at(0);
  EXPECT_EQ(clear.edit.from, "(0, 0.5)");
  EXPECT_TRUE(clear.edit.box2d.starts_with("body->SetTransform(")) << clear.edit.box2d;
}

TEST_F(Cure, AChangeThatBringsANewGlitchIsNoCure) {
  // The plank stops a bullet, which knocks it off its post.
  Scene scene = *bundled_scene("glitch-tunnelling");
  scene.gravity = {0, -10};
  scene.bodies[0].shapes[0].density = 0.02F;
  scene.bodies[1].gravity_scale = 0;
  scene.bodies.push_back(body_of(4, "post", BodyKind::fixed, {9.2F, -2.5F}, Shape::box({0.3F, 1})));
  const Treatment bullet = tried(cures_for(played(scene, 300)), "bullet");
  EXPECT_FALSE(bullet.cured);
  EXPECT_TRUE(has(bullet.failure, "it brings a new glitch")) << bullet.failure;
}

TEST_F(Cure, ReachesASpawnedBodyAndLeavesAnotherGlitchAlone) {
  Scene scene = *bundled_scene("glitch-tunnelling");
  BodyDef later = scene.bodies[1];
  later.id = BodyId{9};
  later.position.y = 1;
  InputLog inputs;
  inputs.add(Tick{10}, {.verb = "spawn", .def = later});
  const Recording replay = played(scene, 40, inputs);
  ASSERT_EQ(found_in(replay), "tunnelling 2 1; tunnelling 9 1;");
  const CureReport report =
      find_cures(replay, report_of(replay).glitches[1], {}, make_bundled_game, 1e6, progress);
  EXPECT_EQ(report.best()->remedy, "bullet");
  EXPECT_EQ(found_in(replay_of(*report.best()->plan)), "tunnelling 2 1;");
  EXPECT_TRUE(has(report.summary(), "leaves 1 other glitch,")) << report.summary();
}

TEST_F(Cure, SmallerStepsKeepActionsAtTheirMomentsAndForcesAsLong) {
  Scene scene = *bundled_scene("glitch-speed-clamp");
  scene.bodies.push_back(body_of(3, "sled", BodyKind::dynamic, {0, 2}, Shape::box({1, 1})));
  InputLog inputs;
  inputs.add(Tick{30}, on_body("force", 3, {-60, 0}));
  const Recording cured = replay_of(*cures_for(played(scene, 60, inputs)).best()->plan);
  EXPECT_EQ(cured.frame(Tick{90}).states[2].velocity.x, 0);
  EXPECT_NEAR(cured.frame(Tick{180}).states[2].velocity.x, -1, 1e-5);
}

TEST_F(Cure, GivesBodiesThatWereSentToOnePlaceRoom) {
  Scene scene = field_scene("all-to-one-point");
  scene.bodies.resize(6);
  InputLog inputs;
  for (std::uint32_t id = 1; id <= 6; ++id) inputs.add(Tick{20}, on_body("set_position", id, {0, 0}));
  const Treatment clear = tried(cures_for(played(scene, 150, inputs)), "start_clear");
  ASSERT_TRUE(clear.cured) << clear.failure;
  EXPECT_EQ(found_in(replay_of(*clear.plan)), "");
}

TEST_F(Cure, SaysThatACureMayBeLuckIfTheGlitchSeldomComes) {
  // Only a step that starts just before the slab ends beyond its middle.
  Scene scene = *bundled_scene("glitch-tunnelling");
  scene.bodies[0].position.x = 2.08F;
  scene.bodies[0].shapes[0].size.x = 0.28F;
  scene.bodies[1].shapes[0].radius = 0.01F;
  scene.bodies[1].velocity.x = 12.6F;
  const CureReport report = cures_for(played(scene, 60));
  ASSERT_NE(report.best(), nullptr);
  EXPECT_EQ(report.outcome_of(*report.best()), "cured, perhaps by luck");
  EXPECT_TRUE(has(report.summary(), " of 24 nudged starts show the glitch, so a cure may be luck"))
      << report.summary();
}

TEST_F(Cure, WithNoTimeClaimsNothing) {
  const CureReport report = cures_for(played(*bundled_scene("glitch-tunnelling"), 60), 0);
  EXPECT_TRUE(report.out_of_time);
  EXPECT_EQ(report.best(), nullptr);
  EXPECT_TRUE(std::ranges::none_of(report.treatments, &Treatment::finished));
  EXPECT_TRUE(report.summary().starts_with("The time ran out"));
}

TEST_F(Cure, RefusesACaptureAndCanBeCancelled) {
  const Recording replay = played(*bundled_scene("glitch-tunnelling"), 60);
  EXPECT_THROW(cures_for(played(*bundled_scene("glitch-tunnelling"), 60, {}, true)), InputError);
  progress.cancel();
  EXPECT_THROW(cures_for(replay), Cancelled);
}

std::string chains_for(const std::vector<std::pair<Vec2, Shape>>& tiles) {
  std::vector<BodyDef> bodies;
  bodies.reserve(tiles.size());
  for (const auto& [position, shape] : tiles)
    bodies.push_back(body_of(0, "", BodyKind::fixed, position, shape));
  const cure::TileOutline outline = cure::outline_of_tiles(bodies, {});
  std::string text = fmt::format("{} tiles:", outline.tiles.size());
  for (const Shape& chain : outline.chains)
    text += fmt::format(" {} of {}", chain.loop ? "loop" : "line", chain.points.size());
  return text;
}

TEST(TileOutline, JoinsTilesOfAnySizeWithTheirHolesAndLeavesOthersOut) {
  const Shape tile = Shape::box({1, 1});
  Shape ice = tile;
  ice.friction = 0;
  EXPECT_EQ(chains_for({{{0, 0}, tile}, {{1.001F, 0}, tile}, {{5, 0}, tile}, {{2, 0}, ice}}),
            "2 tiles: loop of 4");
  EXPECT_EQ(chains_for({{{0, 0}, Shape::box({5, 1})}, {{0, 1}, tile}}), "2 tiles: loop of 8");
  EXPECT_EQ(chains_for({{{0, 0}, tile}, {{1, 1}, tile}}), "2 tiles: loop of 4 loop of 4");
  EXPECT_EQ(
      chains_for(
          {{{0, -1}, Shape::box({3, 1})}, {{-1, 0}, tile}, {{1, 0}, tile}, {{0, 1}, Shape::box({3, 1})}}),
      "4 tiles: loop of 4 loop of 4");
  const auto edge = [](Vec2 a, Vec2 b) {
    return std::pair{Vec2{}, Shape{.kind = ShapeKind::edge, .points = {a, b}}};
  };
  EXPECT_EQ(chains_for({edge({0, 0}, {1, 0}), edge({2, 0}, {1, 0}), edge({2, 0}, {3, -1})}),
            "3 tiles: line of 3");
}

}  // namespace
}  // namespace tickscope::test
