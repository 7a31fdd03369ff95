// The commands glitches, minimize, cure and export, and the programs that export writes.
#include <algorithm>

#include "tests/app/cli.h"

namespace tickscope::test {
namespace {

class GlitchCommands : public Cli {
 protected:
  Finished compile_and_run() const {
    const Finished built = shell("c++ -std=c++17 -ffp-contract=off -Wall -Werror repro.cpp -lbox2d -o repro");
    EXPECT_EQ(built.status, 0) << built.err;
    return shell("./repro");
  }
};

TEST_F(GlitchCommands, ListGlitchesAndFailOnRequest) {
  succeed("record glitch-tunnelling -o bad.tickrec --ticks 60 --inputs-only");
  succeed("record calm-tunnelling -o good.jsonl --ticks 60");
  const JsonDocument list = json("glitches bad.tickrec");
  ASSERT_EQ(list.root().items().size(), 1U);
  EXPECT_EQ(pick(list.root().items()[0], {"id", "kind", "tick", "end_tick", "bodies"}),
            R"(1 "tunnelling" 5 6 [2,1])");
  EXPECT_TRUE(contains(output("glitches bad.tickrec --fail", 1), "pellet crossed plank"));
  EXPECT_EQ(output("glitches good.jsonl --fail"), "No glitches.\n");
  EXPECT_EQ(json("glitches --threshold tunnel_speed=200 --threshold ghost_speed=1 bad.tickrec").root().dump(),
            "[]");
  expect_refused("glitches bad.tickrec --threshold speed=1", "--threshold: there is no threshold \"speed\"");
  EXPECT_TRUE(contains(run(R"(glitches "$DATA/shots/round-trip.jsonl")").err,
                       "ghost_collision: the frames have no contacts"));
}

TEST_F(GlitchCommands, ATenMinuteBotMatchRaisesNoAlarm) {
  succeed("record arena -o match.tickrec --ticks 36000");
  const Finished search = run("glitches match.tickrec --fail");
  EXPECT_EQ(search.out, "No glitches.\n");
  EXPECT_TRUE(contains(search.err, "not fully checked for energy_gain")) << search.err;
}

TEST_F(GlitchCommands, RefuseWhatTheyCannotDoAndWriteNothing) {
  succeed("record glitch-tunnelling -o bad.tickrec --ticks 60");
  succeed("record arena -o arena.tickrec --ticks 5");
  expect_refused("minimize bad.tickrec --glitch 2 -o a.tickrec", "there is no glitch 2; it has 1");
  expect_refused("minimize bad.tickrec --glitch 1 -o a.txt", "a.txt");
  expect_refused("minimize bad.tickrec --glitch 1 -o ./bad.tickrec", "the replay itself");
  expect_refused(R"(minimize "$DATA/shots/round-trip.jsonl" --glitch 1 -o a.tickrec)", "capture");
  expect_refused("cure bad.tickrec --glitch 2 -o a.tickrec", "there is no glitch 2; it has 1");
  expect_refused("cure bad.tickrec --glitch 1 -o ./bad.tickrec", "the replay itself");
  expect_refused(R"(cure "$DATA/shots/round-trip.jsonl" --glitch 1 -o a.tickrec)", "capture");
  expect_refused("export arena.tickrec -o a.cpp", "only a sandbox replay");
  expect_refused("export bad.tickrec -o a.txt", "a.txt");
  EXPECT_EQ(file_count(), 4);
}

TEST_F(GlitchCommands, AShrunkReplayVerifiesAndItsProgramNoticesTheRemedy) {
  succeed("record glitch-tunnelling -o bad.tickrec --ticks 60");
  EXPECT_EQ(fields("minimize bad.tickrec --glitch 1 -o small.jsonl", {"bodies", "actions", "ticks"}),
            "2 0 6");
  succeed("verify small.jsonl");
  succeed("export small.jsonl --glitch 1 -o repro.cpp");
  shell("sed -i 's/def.type = b2_dynamicBody;/& def.bullet = def.bullet || body.size() == 1;/' repro.cpp");
  const Finished cured = compile_and_run();
  EXPECT_EQ(cured.status, 0);
  EXPECT_TRUE(cured.out.starts_with("tunnelling did not happen")) << cured.out;
}

TEST_F(GlitchCommands, AProgramReportsTheSpeedThatTheRecordingDoes) {
  // The ball lands in the slab, which slows it, and takes several ticks to come out.
  folder.put("slab.json", R"({"format":"tickscope-scene","version":1,"gravity":[0,0],"bodies":[
    {"id":1,"kind":"dynamic","position":[2.8,0],"shapes":[{"box":[1,4],"density":100}]},
    {"id":2,"kind":"dynamic","velocity":[90,0],"shapes":[{"circle":0.1}]}]})");
  succeed("record slab.json -o bad.tickrec --ticks 60");
  const JsonDocument list = json("glitches bad.tickrec");
  EXPECT_GT(list.root()[0].get("end_tick").number(), list.root()[0].get("tick").number() + 1);
  EXPECT_NEAR(list.root()[0].get("size").number(), 90, 1e-3);
  succeed("export bad.tickrec --glitch 1 -o repro.cpp");
  const Finished program = compile_and_run();
  EXPECT_TRUE(program.out.ends_with(": 90 m/s through the other body\n")) << program.out;
}

TEST_F(GlitchCommands, ACureIsWrittenAndTheFailuresAreListed) {
  succeed("record glitch-tunnelling -o bad.tickrec --ticks 60 --inputs-only");
  const JsonDocument list = json("cure bad.tickrec --glitch 1 -o good.jsonl");
  EXPECT_EQ(pick(list.root()[0], {"remedy", "cured", "best", "changed", "from", "to", "box2d", "reason"}),
            R"("bullet" true true "the bullet flag of pellet" "off" "on" "body->SetBullet(true);" null)");
  EXPECT_GT(list.root()[0].get("step_us").number(), 0);
  EXPECT_EQ(pick(list.root().items().back(), {"cured", "cost", "reason"}),
            R"(false null "the glitch is still there, at tick 5")");
  succeed("verify good.jsonl");
  EXPECT_EQ(output("glitches good.jsonl --fail"), "No glitches.\n");
}

TEST_F(GlitchCommands, WithNoCureTheOldOutputStays) {
  succeed("record glitch-non-finite -o bad.tickrec --ticks 60");
  folder.put("good.tickrec", "old");
  const std::ptrdiff_t files = file_count();
  EXPECT_TRUE(
      contains(output("cure bad.tickrec --glitch 1 -o good.tickrec", 1), "Nothing that was tried cures it."));
  EXPECT_EQ(read_all(folder / "good.tickrec"), "old");
  EXPECT_EQ(file_count(), files);
}

TEST_F(GlitchCommands, ListWhatAGlitchLedTo) {
  succeed("record glitch-explosion -o bad.tickrec --ticks 100");
  const JsonDocument list = json("glitches bad.tickrec");
  EXPECT_EQ(pick(list.root()[0].get("followed_by")[0], {"kind", "tick", "bodies"}),
            R"("speed_clamp" 60 [4])");
}

class ExportedGlitch : public GlitchCommands, public testing::WithParamInterface<const char*> {};

TEST_P(ExportedGlitch, HappensWithBox2DAlone) {
  const std::string kind = GetParam();
  std::string scene = "glitch-" + kind;
  std::ranges::replace(scene, '_', '-');
  succeed("record " + scene + " -o bad.tickrec --ticks 300");
  succeed("minimize bad.tickrec --glitch 1 -o small.tickrec");
  succeed("export small.tickrec --glitch 1 -o repro.cpp");
  const Finished program = compile_and_run();
  EXPECT_EQ(program.status, 1);
  EXPECT_TRUE(program.out.starts_with(kind + " happened")) << program.out;
  const double size = json("glitches small.tickrec").root()[0].get("size").number();
  if (contains(program.out, " m/s") || kind == "joint_stretch") {
    EXPECT_NEAR(std::stod(program.out.substr(program.out.find(": ") + 2)), size, size * 0.01) << program.out;
  }
}

INSTANTIATE_TEST_SUITE_P(EveryKind, ExportedGlitch,
                         testing::Values("tunnelling", "ghost_collision", "penetration", "explosion",
                                         "energy_gain", "jitter", "joint_stretch", "speed_clamp",
                                         "out_of_world", "non_finite", "lost_bounce"));

TEST_F(GlitchCommands, AnExportOfEveryJointShapeAndVerbEndsOnTheSameBits) {
  const std::vector<std::string> actions{
      R"("do":"spawn","def":{"id":50,"name":"a \\\n#error ??/","kind":"dynamic","position":[1,9],"spin":2,"shapes":[)"
      R"({"polygon":[[0,0],[2,0],[2,1],[1,0.3],[0,1]],"skin":0.02,"name":"}\\"},{"box":[1,0.2],"center":[0,1],"angle":1},)"
      R"({"circle":2,"sensor":true,"density":0,"filter":{"group":-2,"category":4}}]})",
      R"("do":"spawn","def":{"id":51,"kind":"static","position":[1,7],"shapes":[{"edge":[[-1,0],[1,0.5]]},)"
      R"({"chain":[[1,0],[2,-1],[4,0]],"one_sided":false},{"chain":[[5,0],[6,0],[6,1]],"loop":true}]})",
      R"("do":"spawn","def":{"id":52,"kind":"dynamic","position":[3,9],"velocity":[1,0],)"
      R"("mass":{"mass":2,"center":[0.1,0],"inertia":1},"shapes":[{"circle":0.3,"restitution":0.5}]})",
      R"("do":"spawn","def":{"id":53,"kind":"dynamic","position":[5,9],"shapes":[{"capsule":[[0,0],[1,0]],"radius":0.2},)"
      R"({"rounded_box":[1,0.5],"radius":0.1,"angle":1},{"rounded_polygon":[[0,0],[2,0],[1,0.3],[0,1]],"radius":0.01}]})",
      R"("do":"impulse","body":5,"value":[3,1],"point":[0,1])",
      R"("do":"force","body":8,"value":[90,0])",
      R"("do":"torque","body":11,"value":300)",
      R"("do":"set_position","body":7,"value":[2,12],"angle":0.3)",
      R"("do":"set_velocity","body":20,"value":[2,2])",
      R"("do":"set_body","body":50,"density":3,"bullet":true,"linear_damping":0.1)",
      R"("do":"set_gravity","value":[1,-9])",
      R"("do":"set_iterations","velocity":5)",
      R"("do":"jump","body":14)",
      R"("do":"motor","joint":9,"speed":4)",
      R"("do":"motor","joint":2,"speed":1)",
      R"("do":"grab","body":52,"point":[3,7])",
      R"("do":"drag","point":[0,12])",
      R"("do":"release")",
      R"("do":"delete","body":12)"};
  std::string inputs;
  for (std::size_t i = 0; i < actions.size(); ++i)
    inputs +=
        R"({"type":"input","tick":)" + std::to_string(i * 10) + R"(,"actions":[{)" + actions[i] + "}]}\n";
  folder.put("all.jsonl", inputs);
  succeed("record joints -o run.tickrec --ticks 400 --inputs all.jsonl");
  succeed("export run.tickrec -o repro.cpp");
  std::istringstream printed(compile_and_run().out);
  const JsonDocument state = json("state run.tickrec --tick 400");
  for (const JsonValue body : state.root().get("bodies").items()) {
    std::string id;
    std::array<float, 3> pose{};
    printed >> id >> pose[0] >> pose[1] >> pose[2];
    ASSERT_EQ(id, body.get("id").dump());
    const auto position = body.get("position").items();
    EXPECT_EQ(pose, (std::array{std::stof(position[0].dump()), std::stof(position[1].dump()),
                                std::stof(body.get("angle").dump())}))
        << id;
  }
}

}  // namespace
}  // namespace tickscope::test
