#include "engine/sim/minimize.h"

#include "engine/sim/replay.h"
#include "tests/analysis/capture.h"
#include "tests/analysis/runs.h"
#include "tests/support/files.h"

namespace tickscope::test {
namespace {

class Minimize : public testing::Test {
 protected:
  Minimized shrink(const Recording& replay, const Glitch& glitch, double budget_seconds = 1e6) {
    return minimize(replay, glitch, {}, make_bundled_game, budget_seconds, out, progress);
  }
  /// The output, having checked that it verifies.
  Recording written() {
    Recording recording = opened(File::open(out));
    EXPECT_TRUE(verify(recording, make_bundled_game, progress).ok());
    return recording;
  }
  static Glitch first_of(const Recording& replay) { return report_of(replay).glitches.at(0); }

  Scratch folder;
  std::filesystem::path out = folder / "small.tickrec";
  Progress progress;
};

TEST_F(Minimize, DigsAShotOutOf200BodiesAnd500Actions) {
  Scene scene = scene_from(read_all(data_path("scenes/through-the-plank.json")));
  scene.bodies[1].velocity = {};
  InputLog inputs;
  for (std::uint32_t i = 0; i < 200; ++i) {
    const std::uint32_t row = i / 20;
    scene.bodies.push_back({.id = BodyId{10 + i},
                            .kind = BodyKind::dynamic,
                            .position = {static_cast<float>(i % 20), static_cast<float>(6 + row)},
                            .shapes = {Shape::box({0.5F, 0.5F})}});
  }
  for (std::uint32_t i = 0; i < 500; ++i)
    inputs.add(Tick{i / 4}, on_body("impulse", 10 + i * 7 % 200, {i % 2 == 0 ? 0.1F : -0.1F, 0.02F}));
  inputs.add(Tick{100}, on_body("set_velocity", 2, {100, 0}));
  const Recording replay = played(scene, 130, inputs);
  ASSERT_EQ(found_in(replay), "tunnelling 2 1;");

  const Minimized left = shrink(replay, first_of(replay));
  EXPECT_EQ(left.bodies, 2U);
  EXPECT_EQ(left.actions, 1U);
  EXPECT_EQ(left.ticks, Tick{6});
  EXPECT_FALSE(left.out_of_time);
  EXPECT_EQ(found_in(written()), "tunnelling 2 1;");
}

TEST_F(Minimize, KeepsTheBystanderAndTheSpawnThatTheGlitchNeeds) {
  Scene scene = scene_from(read_all(data_path("scenes/through-the-plank.json")));
  scene.bodies[1].velocity = {};
  BodyDef cue = scene.bodies[1];
  cue.id = BodyId{3};
  cue.position.x = -0.1F;
  cue.velocity.x = 100;
  cue.shapes[0].restitution = 1;
  InputLog inputs;
  inputs.add(Tick{30}, {.verb = "spawn", .def = cue});
  for (std::uint32_t id = 4; id < 20; ++id) {
    const BodyDef idle{.id = BodyId{id},
                       .kind = BodyKind::dynamic,
                       .position = {0, static_cast<float>(id)},
                       .shapes = {Shape::circle(0.2F)}};
    id < 12 ? scene.bodies.push_back(idle) : inputs.add(Tick{id}, {.verb = "spawn", .def = idle});
  }
  scene.joints.push_back({.type = JointType::distance, .bodies = {BodyId{4}, BodyId{5}}});
  const Recording replay = played(scene, 60, inputs);
  const Minimized left = shrink(replay, first_of(replay));
  EXPECT_EQ((std::array{left.bodies, left.joints, left.actions}), (std::array<std::size_t, 3>{3, 0, 1}));
  EXPECT_EQ(found_in(written()), "tunnelling 2 1;");
}

TEST_F(Minimize, KeepsEveryKindOnItsBodies) {
  for (const BundledScene& entry : bundled_scenes()) {
    if (!entry.name.starts_with("glitch-")) continue;
    const Recording replay = played(*bundled_scene(entry.name), 300);
    const Glitch wanted = first_of(replay);
    EXPECT_LT(shrink(replay, wanted).ticks, Tick{300}) << entry.name;
    EXPECT_TRUE(std::ranges::any_of(report_of(written()).glitches, [&](const Glitch& found) {
      return found.kind == wanted.kind && found.bodies[0] == wanted.bodies[0] &&
             std::ranges::is_permutation(found.lead_bodies(), wanted.lead_bodies());
    })) << entry.name;
  }
}

TEST_F(Minimize, KeepsWhoCrossedWhomAndHowFast) {
  // Without its push the pellet would still meet the plank, as the slower of the two.
  Scene scene = *bundled_scene("glitch-tunnelling");
  scene.bodies.pop_back();
  scene.bodies[0].velocity.x = -40;
  scene.bodies[1].velocity.x = 0;
  InputLog inputs;
  inputs.add(Tick{1}, on_body("set_velocity", 2, {100, 0}));
  const Recording replay = played(scene, 30, inputs);
  ASSERT_EQ(found_in(played(scene, 30)), "tunnelling 1 2;");
  ASSERT_EQ(found_in(replay), "tunnelling 2 1;");
  EXPECT_EQ(shrink(replay, first_of(replay)).actions, 1U);
  EXPECT_EQ(found_in(written()), "tunnelling 2 1;");
  EXPECT_NEAR(first_of(written()).size, 140, 0.01);
}

TEST_F(Minimize, KeepsTheWayThatABodyGotOut) {
  Scene scene = *bundled_scene("calm-out-of-world");
  scene.bodies.push_back(body_of(9, "tower", BodyKind::fixed, {-8, 2}, Shape::box({1, 4})));
  InputLog inputs;
  inputs.add(Tick{10}, on_body("set_velocity", 2, {8, 14}));
  const Recording replay = played(scene, 400, inputs);
  ASSERT_NE(first_of(replay).message.find("over the top"), std::string::npos);
  shrink(replay, first_of(replay));
  EXPECT_NE(first_of(written()).message.find("over the top"), std::string::npos);
}

TEST_F(Minimize, AnEventOfManyBodiesShrinksToItsFirstCase) {
  const Recording replay = sent_to_one_point();
  EXPECT_LT(shrink(replay, first_of(replay)).bodies, 10U);
  EXPECT_TRUE(found_in(written()).starts_with("penetration 1 2"));
}

TEST_F(Minimize, WithNoTimeOnlyCutsTheLength) {
  const Recording replay = played(*bundled_scene("glitch-tunnelling"), 60);
  const Minimized left = shrink(replay, first_of(replay), 0);
  EXPECT_TRUE(left.out_of_time);
  EXPECT_EQ(left.bodies, 3U);
  EXPECT_EQ(written().ticks().last, Tick{6});
}

TEST_F(Minimize, ACandidateThatTheGameRefusesOnlyFails) {
  const Recording replay = played(*bundled_scene("glitch-tunnelling"), 60);
  const GameFactory fussy = [](const Scene& scene) {
    if (scene.bodies.size() < 3) throw InputError("this game needs a backstop");
    return make_bundled_game(scene);
  };
  EXPECT_EQ(minimize(replay, first_of(replay), {}, fussy, 1e6, out, progress).bodies, 3U);
}

TEST_F(Minimize, AFailureOrACancelLeavesTheOldFile) {
  folder.put("small.tickrec", "old");
  const Recording replay = played(*bundled_scene("glitch-tunnelling"), 60);
  const Glitch glitch = first_of(replay);
  EXPECT_THROW(shrink(Capture().open(), glitch), InputError);
  EXPECT_THROW(shrink(played(*bundled_scene("calm-tunnelling"), 60), glitch), InputError);
  progress.cancel();
  EXPECT_THROW(shrink(replay, glitch), Cancelled);
  EXPECT_EQ(read_all(out), "old");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
}

}  // namespace
}  // namespace tickscope::test
