// Glitches on scenes that were not made for the detectors: one finding for an event, with its cause.
#include "engine/analysis/glitches/advice.h"
#include "tests/analysis/capture.h"
#include "tests/analysis/runs.h"
#include "tests/support/match_cases.h"
#include "tests/support/text.h"
#include "tickscope/model/random.h"

namespace tickscope::test {
namespace {

Recording field_capture(const std::string& name) {
  return opened(File::open(data_path("field/" + name + ".jsonl")));
}

Glitch only_glitch(const Recording& recording) {
  const std::vector<Glitch> all = report_of(recording).glitches;
  EXPECT_EQ(all.size(), 1U) << found_in(recording);
  return all.at(0);
}

Scene ground_and_ball(Vec2 position) {
  return {.bodies = {body_of(1, "ground", BodyKind::fixed, {0, -0.5F}, Shape::box({10, 1})),
                     body_of(2, "ball", BodyKind::dynamic, position, Shape::circle(0.25F))}};
}

void expect_told(const Scene& scene, const std::string& words, const InputLog& inputs = {}) {
  const std::string message = only_glitch(played(scene, 400, inputs)).message;
  EXPECT_TRUE(has(message, words)) << message;
}

TEST(FieldGlitches, ADraggedCrateASnagAndALostBounceAreFoundAndAGrazeIsNot) {
  const Glitch dragged = only_glitch(field_capture("dragged-through-a-wall"));
  EXPECT_TRUE(dragged.message.starts_with("crate was dragged through wall by a joint")) << dragged.message;
  EXPECT_EQ(dragged.end_tick, Tick{23});
  EXPECT_EQ(found_in(field_capture("snag-at-a-corner")), "ghost_collision 2 1;");
  EXPECT_EQ(only_glitch(field_capture("snag-at-a-corner")).end_tick, Tick{55});
  EXPECT_EQ(found_in(field_capture("slow-bounce")), "lost_bounce 3 2;");
  EXPECT_TRUE(has(only_glitch(field_capture("slow-bounce")).message,
                  "at 0.8 m/s, under the engine's threshold of 1 m/s"));
  EXPECT_EQ(found_in(field_capture("corner-graze")), "");
}

TEST(FieldGlitches, WheelsThatRollAlongATrackDoNotTunnel) {
  if (!std::filesystem::exists(rube_folder())) GTEST_SKIP() << "no R.U.B.E. files";
  InputLog inputs;
  for (int joint = 0; joint < 7; ++joint)
    inputs.add(Tick{124}, Action{"motor"}.with("joint", static_cast<double>(joint)).with("speed", -15.0));
  EXPECT_EQ(found_in(played(scene_from(read_all(rube_folder() / "tank.json")), 308, inputs)), "");
}

TEST(FieldGlitches, BodiesThatAreSentToOnePlaceAreOneFinding) {
  const Glitch glitch = only_glitch(sent_to_one_point());
  EXPECT_EQ(glitch.bodies.size(), 60U);
  EXPECT_TRUE(has(glitch.message, "were sent to one place at tick 21")) << glitch.message;
}

TEST(FieldGlitches, AStretchedJointNamesALoadThatIsNotJoinedToIt) {
  const Glitch glitch = only_glitch(played(field_scene("heavy-on-a-cart"), 120));
  EXPECT_EQ(glitch.kind, GlitchKind::joint_stretch);
  EXPECT_EQ(glitch.bodies.at(0), BodyId{5});
  EXPECT_TRUE(has(glitch.message, "hero, which weighs 150 kg")) << glitch.message;
}

TEST(FieldGlitches, BatsOverWallsPlayersThroughPlayersAndANewServeAreNoGlitches) {
  if (real_matches().empty()) GTEST_SKIP() << "no real matches";
  for (const std::filesystem::path& match : real_matches()) {
    for (const auto& log : std::filesystem::directory_iterator(match)) {
      const std::string found = log.path().extension() == ".jsonl" ? found_in(opened(File::open(log))) : "";
      EXPECT_FALSE(has(found, "tunnelling") || has(found, "penetration")) << log << found;
    }
  }
}

TEST(GlitchSweep, FindsEveryBodyThatWentThroughInBox2DAndNoOther) {
  for (const std::uint64_t seed : {1, 2}) {
    Random random(seed);
    const auto between = [&](double low, double high) {
      return static_cast<float>(low * std::pow(high / low, random.unit()));
    };
    Scene scene{.gravity = {}, .continuous = seed == 1};
    constexpr std::uint32_t lanes = 150;
    for (std::uint32_t lane = 0; lane < lanes; ++lane) {
      const float y = 150.0F * static_cast<float>(lane);
      const float radius = between(0.02, 0.5);
      const float thickness = between(0.02, 1.5);
      const float speed = between(4, 110);
      BodyDef wall =
          body_of(2 * lane, "", static_cast<BodyKind>(random.below(3)), {0, y}, Shape::box({thickness, 120}));
      wall.shapes[0].density = 100;
      BodyDef ball =
          body_of(2 * lane + 1, "", BodyKind::dynamic,
                  {-thickness / 2 - 1.5F * radius - speed / 60 * between(2, 3), y},
                  random.chance(0.3) ? Shape::box({2 * radius, 2 * radius}) : Shape::circle(radius));
      ball.velocity = {speed, speed * static_cast<float>(random.between(-0.3, 0.3))};
      ball.shapes[0].restitution = random.chance(0.5) ? 0 : between(0.1, 1);
      ball.bullet = random.chance(0.15);
      scene.bodies.insert(scene.bodies.end(), {wall, ball});
    }
    const Recording run = played(scene, 90);
    const Frame last = run.frame(Tick{90});
    std::multiset<BodyId> through;
    for (std::size_t slot = 0; slot < last.states.size(); slot += 2) {
      if (Transform(last.states[slot].pose).to_local(last.states[slot + 1].pose.position).x > 0)
        through.insert(last.bodies()[slot + 1].id);
    }
    std::multiset<BodyId> found;
    for (const Glitch& glitch : report_of(run).glitches) {
      if (glitch.kind == GlitchKind::tunnelling) found.insert(glitch.bodies[0]);
    }
    EXPECT_EQ(found, through) << seed;
    EXPECT_GT(through.size(), 10U);
  }
}

TEST(GlitchEvents, AFallThatFollowsTunnellingIsToldWithIt) {
  Scene scene = ground_and_ball({0, 2.2F});
  scene.continuous = false;
  scene.bodies[1].velocity.y = -110;
  const Glitch glitch = only_glitch(played(scene, 120));
  EXPECT_EQ(glitch.kind, GlitchKind::tunnelling);
  ASSERT_FALSE(glitch.followed_by.empty());
  EXPECT_EQ(glitch.followed_by[0].kind, "out_of_world");
  EXPECT_EQ(glitch.followed_by[0].message, "ball left the world: it went through ground at tick 2");
  EXPECT_TRUE(has(glitch.message, "that led to a body leaving the world at tick 5")) << glitch.message;
}

TEST(GlitchEvents, TwoShotsThroughOnePlankAreTwoEvents) {
  Scene scene = *bundled_scene("glitch-tunnelling");
  scene.bodies.pop_back();
  BodyDef second = scene.bodies[1];
  second.id = BodyId{3};
  second.position = {-10, 1};
  scene.bodies.push_back(second);
  EXPECT_EQ(found_in(played(scene, 30)), "tunnelling 2 1; tunnelling 3 1;");
}

TEST(GlitchEvents, BodiesThatSlideOffOneEdgeAreOneStream) {
  Scene scene = ground_and_ball({4, 0.25F});
  for (std::uint32_t id = 3; id < 6; ++id)
    scene.bodies.push_back(
        body_of(id, "", BodyKind::dynamic, {8 - 2.0F * static_cast<float>(id), 0.25F}, Shape::circle(0.25F)));
  for (BodyDef& ball : std::span(scene.bodies).subspan(1)) ball.velocity.x = 4;
  EXPECT_EQ(found_in(played(scene, 400)), "out_of_world 2 3 4 5;");
}

TEST(GlitchCauses, ABodyThatLeftTheWorldSaysHow) {
  expect_told(ground_and_ball({7, 3}), "it missed the scenery after it was made at (7, 3)");
  Scene scene = ground_and_ball({4, 0.25F});
  scene.bodies[1].velocity.x = 2;
  expect_told(scene, "it went over the edge of ground");
  scene.bodies.push_back(body_of(3, "backdrop", BodyKind::fixed, {}, Shape::box({30, 10})));
  scene.bodies[2].shapes[0].filter.mask = 0;
  expect_told(scene, "it went over the edge of ground");
  expect_told(ground_and_ball({0, -0.8F}), "it was put inside the scenery");
  InputLog moved;
  moved.add(Tick{30}, on_body("set_position", 2, {20, 0}));
  expect_told(ground_and_ball({0, 0.25F}), "after it was moved at (20, ", moved);
  scene = ground_and_ball({0, 1});
  scene.bodies[1].shapes[0].filter.mask = 2;
  expect_told(scene, "it was let through ground");
  scene = ground_and_ball({0, 1});
  scene.bodies[0].shapes = {{.kind = ShapeKind::chain, .points = {{-5, 0}, {5, 0}}}};
  expect_told(scene, "reverse the line's points");
  scene = ground_and_ball({0, 0.25F});
  scene.bodies[0].shapes.push_back(Shape::box({1, 3}, {4.5F, 1}));
  InputLog kicked;
  kicked.add(Tick{30}, on_body("set_velocity", 2, {6, 12}));
  expect_told(scene, "it flew out over the top", kicked);
}

TEST(GlitchCauses, AnOverlapSaysHowItBegan) {
  Scene scene = *bundled_scene("glitch-penetration");
  expect_told(scene, "crate was made inside shelf at tick 0");
  EXPECT_FALSE(has(only_glitch(played(scene, 60)).message, "mass"));
  scene.bodies[1].position.x = 5;
  InputLog moved;
  moved.add(Tick{30}, on_body("set_position", 2, {0, 0.5F}));
  expect_told(scene, "crate was moved into ", moved);

  scene = ground_and_ball({0, 0.25F});
  scene.bodies[1].shapes = {Shape::box({0.5F, 0.5F})};
  scene.bodies.push_back(body_of(3, "anvil", BodyKind::dynamic, {0, 1.1F}, Shape::box({1, 1})));
  scene.bodies[2].shapes[0].density = 5000;
  scene.bodies[1].fixed_rotation = scene.bodies[2].fixed_rotation = true;
  expect_told(scene, "under anvil, which weighs 5000 kg");
}

TEST(GlitchCauses, ABodyWhoseCentreGetsPastAThinWallAndIsPushedBackHasNotTunnelled) {
  const auto found = [](double last_x) {
    Capture capture(R"("recorded_with":"Matter.js")");
    capture.spawn(0, 2, "wall", 1, 0, R"("kind":"static","shapes":[{"box":[0.02,4]}])");
    return found_in(capture.put(1, 1, 0.51, 0).put(2, 1, 1.02, 0).put(3, 1, last_x, 0).open());
  };
  EXPECT_EQ(found(1.3), "tunnelling 1 2;");
  EXPECT_EQ(found(0.7), "");
}

TEST(GlitchCauses, ABodyThatAPressForcesThroughAWallHasTunnelled) {
  Scene scene = ground_and_ball({0, 0.25F});
  scene.bodies[0].shapes[0] = Shape::box({10, 0.1F}, {0, 0.45F});
  scene.bodies.push_back(body_of(3, "press", BodyKind::kinematic, {0, 1.6F}, Shape::box({2, 2})));
  scene.bodies[2].velocity.y = -0.5F;
  scene.continuous = false;
  const Glitch glitch = only_glitch(played(scene, 120));
  EXPECT_TRUE(glitch.message.starts_with("ball was forced through ground by press")) << glitch.message;
}

TEST(LostBounces, AreNotTheLastHopsOfABallNorBodiesWithNoBounce) {
  Scene scene = ground_and_ball({0, 2});
  scene.bodies[1].shapes[0].restitution = 0.8F;
  EXPECT_EQ(found_in(played(scene, 900)), "");
  scene = *bundled_scene("glitch-lost-bounce");
  scene.bodies[1].shapes[0].restitution = 0.1F;
  EXPECT_EQ(found_in(played(scene, 100)), "");
}

TEST(LostBounces, AreFoundBetweenTwoBallsAndUnderARaisedThreshold) {
  Scene scene{.gravity = {},
              .bodies = {body_of(1, "", BodyKind::dynamic, {0, 0}, Shape::circle(0.25F)),
                         body_of(2, "", BodyKind::dynamic, {-1, 0}, Shape::circle(0.25F))}};
  scene.bodies[1].velocity.x = 0.9F;
  scene.bodies[1].shapes[0].restitution = 1;
  EXPECT_EQ(found_in(played(scene, 60)), "lost_bounce 2 1;");
  scene = ground_and_ball({0, 1});
  scene.bodies[1].shapes[0].restitution = 0.9F;
  for (BodyDef& body : scene.bodies) body.shapes[0].restitution_threshold = 5;
  expect_told(scene, "under the engine's threshold of 5 m/s");
}

/// Body `id` walks at 2 m/s along x from tick `first`, as far as `stop`.
void walk_along(Capture& capture, int id, const char* name, int first, double stop) {
  capture.spawn(first, id, name, 3, id);
  for (int tick = 1; tick < 200; ++tick) capture.put(first + tick, id, std::min(3 + 0.02 * tick, stop), id);
}

TEST(LetThrough, AGamesOwnLogShowsWhichBodiesAWallStops) {
  const auto with_wall = [] {
    return Capture().spawn(0, 20, "wall", 5, 5, R"("kind":"static","shapes":[{"box":[1,20]}])");
  };
  Capture bats = with_wall();
  for (int id = 2; id < 5; ++id) walk_along(bats, id, "bat", 0, 9);
  EXPECT_EQ(found_in(bats.open()), "");
  EXPECT_TRUE(has(report_of(bats.open()).unchecked.back(), "are taken not to collide, such as bat"));

  Capture knights = with_wall();
  for (int id = 2; id < 6; ++id) walk_along(knights, id, "knight", 0, id == 5 ? 9 : 4.3);
  EXPECT_EQ(found_in(knights.open()), "tunnelling 5 20;");
}

TEST(LetThrough, ARespawnAcrossAWallThatWasNotDeclaredIsNoTunnelling) {
  for (const double pace : {0.0, 0.02, -0.02}) {
    Capture capture;
    capture.spawn(0, 2, "wall", 0.5, 0, R"("kind":"static","shapes":[{"box":[0.2,4]}])");
    for (int tick = 1; tick < 20; ++tick) capture.put(tick, 1, tick <= 10 ? pace * tick : 8, 0);
    EXPECT_EQ(found_in(capture.open()), "") << pace;
  }
}

TEST(LetThrough, AnEngineThatMakesNoContactForAPairDoesNotCollideIt) {
  const auto found = [](int other) {
    Capture capture(R"("recorded_with":"planck")");
    capture.spawn(0, 2, "blue", 0.2, 0).spawn(0, 3, "far", -0.4, 0);
    for (int tick = 1; tick < 100; ++tick)
      capture.add(tick, "frame", fmt::format(R"("bodies":[],"contacts":[[1,{},0,0,1,0]])", other));
    return found_in(capture.open());
  };
  EXPECT_EQ(found(2), "penetration 1 2;");
  EXPECT_EQ(found(3), "");
}

TEST(GlitchAdvice, SpeaksOfBulletsAndChainsOnlyWhereTheEngineHasThem) {
  for (const Solver solver : {Solver::unknown, Solver::rapier, Solver::matter, Solver::arcade}) {
    const glitches::Advice& advice = glitches::advice_for(solver);
    for (const char* words : {advice.for_speed, advice.for_contacts, advice.for_joints, advice.for_seams})
      EXPECT_FALSE(has(words, "bullet") || has(words, "chain") || has(words, "add iterations")) << words;
  }
}

TEST(BlindSpots, AreNamedForDrivenBodiesAndSoftJoints) {
  EXPECT_EQ(report_of(played(*bundled_scene("calm-jitter"), 10)).unchecked, std::vector<std::string>{});
  const GlitchReport report = report_of(played(*bundled_scene("joints"), 10));
  EXPECT_EQ(unchecked_kinds(report.unchecked), "joint_stretch, explosion, energy_gain, jitter");
}

}  // namespace
}  // namespace tickscope::test
