#include "engine/format/json/value.h"
#include "tests/analysis/capture.h"
#include "tests/analysis/runs.h"
#include "tests/support/files.h"
#include "tests/support/text.h"

namespace tickscope::test {
namespace {

Scene case_scene(const std::string& name) { return scene_from(read_all(data_path("scenes/" + name))); }

bool shows(const Recording& recording, const std::string& kind) { return has(found_in(recording), kind); }

TEST(Glitches, MatchEveryExpectedScene) {
  const JsonDocument cases(read_all(data_path("scenes/expected.json")));
  for (const JsonValue expected : cases.root().items()) {
    const std::string file = expected.get("file").text();
    const Recording run = played(case_scene(file), std::stoi(expected.get("ticks").dump()));
    const std::string found = found_in(run);
    if (expected.get("glitch").dump() == "null") {
      EXPECT_EQ(found, "") << file;
    } else {
      EXPECT_TRUE(found.starts_with(expected.get("glitch").text() + " " + expected.get("body").dump()))
          << file << ": " << found;
    }
  }
}

TEST(Glitches, EveryKindHasASceneThatShowsItAndATwinThatShowsNothing) {
  for (const std::string kind : names_of(GlitchKind{})) {
    std::string name = kind;
    std::ranges::replace(name, '_', '-');
    for (const bool as_capture : {false, true}) {
      EXPECT_TRUE(found_in(played(*bundled_scene("glitch-" + name), 600, {}, as_capture)).starts_with(kind))
          << kind << as_capture;
      EXPECT_EQ(found_in(played(*bundled_scene("calm-" + name), 600, {}, as_capture)), "")
          << kind << as_capture;
    }
  }
}

TEST(Glitches, SayWhereWhenHowMuchAndWhatToDo) {
  const GlitchReport report = report_of(played(case_scene("through-the-plank.json"), 20));
  ASSERT_EQ(report.glitches.size(), 1U);
  const Glitch& glitch = report.glitches[0];
  EXPECT_EQ(glitch.id, 1);
  EXPECT_EQ((TickRange{glitch.tick, glitch.end_tick}), (TickRange{Tick{5}, Tick{6}}));
  EXPECT_NEAR(glitch.size, 100, 0.01);
  EXPECT_NEAR(glitch.point->x, 9.2, 0.01);
  EXPECT_EQ(glitch.message, "body 2 crossed body 1 between ticks 5 and 6 at 100 m/s; make it a bullet");
  EXPECT_EQ(unchecked_kinds(report.unchecked), "out_of_world") << "it has no scenery";
}

TEST(Glitches, TunnellingIsFoundExactlyWhenThePelletGetsThrough) {
  int through = 0;
  for (int i = 0; i < 120; ++i) {
    Scene scene = case_scene("through-the-plank.json");
    scene.bodies[0].position.x = 3 + 0.017F * static_cast<float>(i);
    scene.bodies[0].shapes[0].size.x = i % 2 == 0 ? 0.1F : 0.6F;
    scene.bodies[0].shapes[0].density = i % 3 == 0 ? 1 : 100;
    scene.bodies[1].shapes[0].restitution = i % 5 == 0 ? 0.8F : 0;
    scene.bodies[1].bullet = i % 7 == 0;
    const Recording run = played(scene, 10);
    const Frame last = run.frame(Tick{10});
    const bool got_through = last.states[1].pose.position.x > last.states[0].pose.position.x;
    through += got_through ? 1 : 0;
    EXPECT_EQ(found_in(run), got_through ? "tunnelling 2 1;" : "") << i;
  }
  EXPECT_GT(through, 30);
  EXPECT_LT(through, 100);
}

TEST(Glitches, PairsThatDoNotCollideCannotTunnel) {
  const auto found = [](void (*change)(Scene&), const InputLog& inputs = {}) {
    Scene scene = case_scene("through-the-plank.json");
    change(scene);
    return found_in(played(scene, 20, inputs));
  };
  EXPECT_EQ(found([](Scene& scene) { scene.bodies[0].shapes[0].sensor = true; }), "");
  EXPECT_EQ(found([](Scene& scene) { scene.bodies[0].shapes[0].filter.mask = 2; }), "");
  EXPECT_EQ(found([](Scene& scene) { scene.bodies[0].enabled = false; }), "");
  EXPECT_EQ(found([](Scene& scene) {
              for (BodyDef& body : scene.bodies) body.shapes[0].filter.group = -1;
            }),
            "");
  EXPECT_EQ(found([](Scene& scene) {
              scene.joints.push_back({.type = JointType::friction, .bodies = {BodyId{1}, BodyId{2}}});
            }),
            "");
  InputLog jump;
  jump.add(Tick{2}, on_body("set_position", 2, {12, 0}));
  EXPECT_EQ(found([](Scene&) {}, jump), "");
}

TEST(Glitches, AOneSidedChainIsCrossedOnlyFromItsFront) {
  Scene scene = case_scene("through-the-plank.json");
  scene.continuous = false;
  scene.bodies[0].kind = BodyKind::fixed;
  scene.bodies[0].shapes = {{.kind = ShapeKind::chain, .points = {{0, -2}, {0, 2}}}};
  EXPECT_EQ(found_in(played(scene, 20)), "");
  std::ranges::reverse(scene.bodies[0].shapes[0].points);
  EXPECT_EQ(found_in(played(scene, 20)), "tunnelling 2 1;");
}

TEST(Glitches, ARealStepAndAUsersStopAreNotGhosts) {
  Scene scene = case_scene("tiled-floor.json");
  scene.bodies[0].position.y = 0.82F;
  for (int tick = 5; tick < 18; ++tick) {
    InputLog stop;
    stop.add(Tick{tick}, on_body("set_velocity", 1, {0, 0}));
    EXPECT_EQ(found_in(played(scene, 20, stop)), "") << tick;
  }
  scene.bodies[6].position.y += 0.05F;
  const Recording run = played(scene, 60);
  EXPECT_NEAR(run.frame(Tick{60}).states[0].velocity.x, 0, 0.01);
  EXPECT_EQ(found_in(run), "");
}

TEST(Glitches, PushesMotorsAndKinematicBodiesAddNoFalseEnergy) {
  InputLog inputs;
  inputs.add(Tick{10}, Action{"motor"}.with("joint", 1.0).with("speed", -8.0));
  inputs.add(Tick{20}, Action{"grab"}.with("body", BodyId{14}).with("point", Vec2{0, 3}));
  inputs.add(Tick{30}, Action{"drag"}.with("point", Vec2{0, 9}));
  inputs.add(Tick{90}, Action{"release"});
  EXPECT_EQ(found_in(played(*bundled_scene("sandbox"), 240, inputs)), "");
  EXPECT_EQ(found_in(played(*bundled_scene("joints"), 240)), "");
  EXPECT_EQ(found_in(played(*bundled_scene("tumbler"), 240)), "");

  InputLog kicks;
  kicks.add(Tick{100}, on_body("impulse", 2, {0, 40}));
  kicks.add(Tick{150}, Action{"set_gravity"}.with("value", Vec2{0, -30}));
  EXPECT_EQ(found_in(played(case_scene("settling-ball.json"), 600, kicks)), "");
}

TEST(Glitches, ABodyThatComesBackHasNotLeftTheWorld) {
  InputLog rescue;
  rescue.add(Tick{150}, on_body("set_velocity", 2, {-4, 30}));
  EXPECT_EQ(found_in(played(case_scene("off-the-edge.json"), 150)), "out_of_world 2;");
  EXPECT_EQ(found_in(played(case_scene("off-the-edge.json"), 400, rescue)), "");
}

/// Body 3 jumps over a thin wall between ticks 1 and 2. Lengths are times `scale`.
Capture leap(double scale = 1) {
  Capture capture(fmt::format(R"("units_per_meter":{})", scale));
  capture.spawn(0, 2, "wall", 5 * scale, 0,
                fmt::format(R"("kind":"static","shapes":[{{"box":[{},{}]}}])", 0.1 * scale, 4 * scale));
  capture.spawn(0, 3, "dart", 3.5 * scale, 0,
                fmt::format(R"("kind":"dynamic","shapes":[{{"circle":{}}}])", 0.05 * scale));
  for (int tick = 1; tick < 4; ++tick) capture.put(tick, 3, (3.5 + tick) * scale, 0);
  return capture;
}

TEST(GlitchesInCaptures, NeedOnlyPosesAndSayWhatTheyLack) {
  EXPECT_EQ(found_in(leap().open()), "tunnelling 3 2;");
  EXPECT_EQ(found_in(leap().add(2, "teleport", R"("id":3)").open()), "");
  EXPECT_EQ(unchecked_kinds(report_of(leap().open()).unchecked),
            "ghost_collision, energy_gain, joint_stretch, speed_clamp, lost_bounce");
}

TEST(GlitchesInCaptures, APairThatTheGameLetPassHasNeitherTunnelledNorSunk) {
  const std::string passing = R"("bodies":[],"contacts":[[3,2,5,0,0,0]])";
  EXPECT_EQ(found_in(leap().add(2, "frame", passing).open()), "");
  Capture mates;
  mates.spawn(0, 2, "blue", 0.2, 0);
  for (int tick = 1; tick < 100; ++tick)
    mates.add(tick, "frame", R"("bodies":[],"contacts":[[1,2,0,0,0,0]])");
  EXPECT_EQ(found_in(mates.open()), "");
}

TEST(GlitchesInCaptures, ANamedHitboxCollidesOnlyIfARecorderWroteIt) {
  const auto found = [](const char* header) {
    Capture capture(header);
    capture.spawn(0, 2, "blue", 0.2, 0, R"("kind":"dynamic","shapes":[{"circle":0.3,"part":"body"}])");
    return found_in(capture.put(100, 2, 0.2, 0).open());
  };
  EXPECT_EQ(found(""), "");
  EXPECT_EQ(found(R"("recorded_with":"planck")"), "penetration 1 2;");
}

TEST(GlitchesInCaptures, FollowTheRecordingsUnits) {
  const Glitch glitch = report_of(leap(50).open()).glitches.at(0);
  EXPECT_NEAR(glitch.size, 5000, 0.1);
  EXPECT_NEAR(glitch.point->x, 250, 0.1);
  EXPECT_TRUE(has(glitch.message, "5000 units/s")) << glitch.message;

  for (const auto& [header, expected] : {std::pair{"", "penetration 1 2;"}, {R"("units_per_meter":50)", ""}})
    EXPECT_EQ(found_in(Capture(header).spawn(0, 2, "blue", 0.2, 0).put(100, 2, 0.2, 0).open()), expected);
}

TEST(GlitchesInCaptures, AJumpIsAnExplosionOnlyIfItFliesOn) {
  const auto found = [](int flying_ticks) {
    Capture capture;
    for (int tick = 1; tick < 20; ++tick) capture.put(tick, 1, 3 * std::clamp(tick - 9, 0, flying_ticks), 0);
    return found_in(capture.open());
  };
  EXPECT_EQ(found(1), "");
  EXPECT_EQ(found(10), "explosion 1;");
  const Capture after_a_rest = Capture().put(500, 1, 0, 0).put(501, 1, 3, 0).put(502, 1, 6, 0);
  EXPECT_EQ(found_in(after_a_rest.open()), "explosion 1;");
}

TEST(GlitchesInCaptures, AnInputThatNamesNoBodyMayHaveLaunchedALoneOne) {
  Capture capture;
  for (int tick = 1; tick < 20; ++tick) {
    capture.put(tick, 1, 3 * std::max(tick - 9, 0), 0);
    if (tick == 9) capture.add(tick, "input", R"("actions":[{"do":"launch"}])");
  }
  EXPECT_EQ(found_in(capture.open()), "");
}

TEST(GlitchesInCaptures, ALongGapCostsNothingAndHidesThePath) {
  const Recording recording = leap().put(4'000'000'000'000, 3, 0, 1).open();
  EXPECT_EQ(found_in(recording), "tunnelling 3 2;");
  EXPECT_TRUE(has(report_of(recording).unchecked.back(), "frames are over 0.1 s apart"));
}

TEST(GlitchesInCaptures, NonFiniteAndHugeValuesAreOneEventEach) {
  Capture capture = leap();
  for (int tick = 5; tick < 9; ++tick) {
    capture.add(tick, "frame",
                fmt::format(R"("bodies":[[1,null,0,0],[3,{}e38,3e38,1e30]])", tick % 2 * 6 - 3));
  }
  capture.put(9, 1, 0, 0).add(10, "frame", R"("bodies":[[1,0,0,0,null,0,0]])");
  std::vector<TickRange> runs;
  for (const Glitch& glitch : report_of(capture.open()).glitches) {
    if (glitch.kind == GlitchKind::non_finite) runs.push_back({glitch.tick, glitch.end_tick});
  }
  EXPECT_EQ(runs, (std::vector<TickRange>{{Tick{5}, Tick{8}}, {Tick{10}, Tick{10}}}));
}

TEST(GlitchesInCaptures, AWorldCollapsedToAPointIsReportedAsUnchecked) {
  Capture capture;
  for (int id = 2; id < 700; ++id) capture.spawn(0, id, "", 0, 0);
  EXPECT_TRUE(has(report_of(capture.open()).unchecked.back(), "too many bodies overlap"));
}

TEST(GlitchThresholds, CanBeSetByNameAndRefuseNonsense) {
  const Recording run = played(*bundled_scene("glitch-penetration"), 60);
  EXPECT_TRUE(shows(run, "penetration"));
  GlitchThresholds thresholds;
  thresholds.set("penetration_depth=0.4");
  EXPECT_EQ(found_in(run, thresholds), "");
  EXPECT_TRUE(has(error_of([&] { thresholds.set("depth=1"); }), "the choices are tunnel_speed, "));
  EXPECT_TRUE(has(error_of([&] { thresholds.set("ghost_speed"); }), "NAME=VALUE"));
  for (const std::string value : {"", "0", "-1", "nan", "inf", "1m"})
    EXPECT_TRUE(has(error_of([&] { thresholds.set("ghost_speed=" + value); }), "above 0")) << value;
}

TEST(Glitches, TheSearchCanBeCancelled) {
  Progress progress;
  progress.cancel();
  EXPECT_THROW(find_glitches(leap().open(), {}, progress), Cancelled);
}

}  // namespace
}  // namespace tickscope::test
