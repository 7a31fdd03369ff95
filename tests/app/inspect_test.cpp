#include <fmt/core.h>

#include "tests/app/cli.h"

namespace tickscope::test {
namespace {

class Inspect : public Cli {
 protected:
  void SetUp() override {
    Cli::SetUp();
    succeed("record ball.json --ticks 100 --inputs push.jsonl -o a.jsonl");
    folder.put("capture.jsonl", R"({"type":"header","format":"tickscope","version":1,"tick_hz":100}
{"type":"spawn","tick":5,"id":1,"name":"red"}
{"type":"frame","tick":5,"bodies":[[1,2,3,0.5]]}
{"type":"spawn","tick":7,"id":2}
{"type":"despawn","tick":9,"id":2}
{"type":"shot","tick":30,"id":1,"shooter":1,"origin":[0,0],"direction":[1,0],"range":50,"rtt_ms":9,"interp_ms":9}
)");
  }

  void put_edited(const std::string& name, const std::string& from, const std::string& to) const {
    std::string text = read("a.jsonl");
    folder.put(name, text.replace(text.find(from), from.size(), to));
  }

  /// Makes `damaged.tickrec`, with a flipped byte in its second block of states.
  void put_damaged() const {
    succeed("convert a.jsonl damaged.tickrec");
    std::string bytes = read("damaged.tickrec");
    const std::string mark = "\xF7TKS";
    bytes[bytes.find(mark, bytes.find(mark) + 1) + 17] ^= 1;
    folder.put("damaged.tickrec", bytes);
  }
};

TEST_F(Inspect, InfoDescribesScenesReplaysAndCaptures) {
  const std::initializer_list<const char*> keys{"kind",   "first_tick", "ticks",      "tick_hz", "bodies",
                                                "joints", "shots",      "replayable", "complete"};
  EXPECT_EQ(fields("info ball.json", keys), R"("scene" 0 0 60 2 0 0 true true)");
  EXPECT_EQ(fields("info a.jsonl", keys), R"("replay" 0 100 60 2 0 0 true true)");
  EXPECT_EQ(fields("info capture.jsonl", keys), R"("capture" 5 30 100 2 0 1 false true)");
  EXPECT_GE(json("info joints").root().get("joints").number(), 10);
  EXPECT_TRUE(contains(output("info capture.jsonl"), "5 to 30 (0.250 s)"));
  EXPECT_EQ(shell(R"(cat a.jsonl | "$T" info /dev/stdin)").out, output("info a.jsonl"));
}

TEST_F(Inspect, InfoCountsTheBodiesThatAnInputsOnlyReplaySpawns) {
  folder.put("spawn.jsonl",
             R"({"type":"input","tick":3,"actions":[{"do":"spawn","def":{"id":7,"shapes":[{"circle":1}]}}]}
                {"type":"input","tick":5,"actions":[{"do":"delete","body":7}]})");
  succeed("record ball.json --ticks 9 --inputs spawn.jsonl --inputs-only -o b.tickrec");
  EXPECT_EQ(fields("info b.tickrec", {"bodies", "actions", "frames", "encoding"}), R"(3 2 false "tickrec")");
}

TEST_F(Inspect, StateGivesOneFrame) {
  const std::initializer_list<const char*> keys{"id", "position", "angle", "velocity", "spin"};
  EXPECT_EQ(pick(json("state a.jsonl --tick 0").root().get("bodies")[1], keys), "2 [0,5] 0 [0,0] 0");
  EXPECT_EQ(json("state a.jsonl --tick 10").root().get("bodies")[1].get("velocity")[0].number(), 0);
  EXPECT_NEAR(json("state a.jsonl --tick 11").root().get("bodies")[1].get("velocity")[0].number(), 1.2732,
              1e-4);
  EXPECT_TRUE(
      contains(read("a.jsonl"), R"("tick":11,"hash":)" + fields("state a.jsonl --tick 11", {"hash"})));
  EXPECT_TRUE(contains(output("state a.jsonl --tick 0"), "ball  dynamic  0.0000   5.0000"));

  EXPECT_EQ(pick(json("state capture.jsonl --tick 20").root().get("bodies")[0], keys),
            "1 [2,3] 0.5 null null");
  EXPECT_EQ(fields("state capture.jsonl --tick 20", {"hash"}),
            fields("state capture.jsonl --tick 5", {"hash"}));
  EXPECT_NE(fields("state capture.jsonl --tick 7", {"hash"}),
            fields("state capture.jsonl --tick 5", {"hash"}));
  expect_refused("state capture.jsonl --tick 4", "there is no tick 4; the recording runs from 5 to 30");
}

TEST_F(Inspect, DamageIsReportedAndCostsOnlyItsTicks) {
  put_damaged();
  EXPECT_EQ(fields("info damaged.tickrec", {"gaps", "ticks"}), "[[32,63]] 100");
  expect_refused("state damaged.tickrec --tick 40", "tick 40 is lost; the file is damaged at ticks 32 to 63");
  EXPECT_EQ(output("state damaged.tickrec --tick 64"), output("state a.jsonl --tick 64"));
  EXPECT_EQ(pick(json("verify damaged.tickrec", 2).root()[0], {"ok", "first_divergent_tick"}), "false null");
  EXPECT_TRUE(contains(run("convert damaged.tickrec b.jsonl").err, "damaged at ticks 32 to 63"));
  EXPECT_EQ(fields("info b.jsonl", {"gaps"}), "[[32,63]]");
  succeed("convert damaged.tickrec c.tickrec --inputs-only");
  succeed("convert c.tickrec mended.jsonl --frames");
  EXPECT_EQ(read("mended.jsonl"), read("a.jsonl"));
}

TEST_F(Inspect, VerifyReportsEveryFileInOrderAndExitsWithTheWorst) {
  put_edited("input.jsonl", R"("value":[1,0])", R"("value":[2,0])");
  succeed("verify a.jsonl a.jsonl --sync-test");
  EXPECT_TRUE(contains(output("verify a.jsonl input.jsonl", 1), "input.jsonl: DIVERGED. At tick 11"));
  const JsonDocument all = json("verify missing.jsonl input.jsonl capture.jsonl a.jsonl", 2);
  std::vector<std::string> rows;
  for (const JsonValue row : all.root().items())
    rows.push_back(pick(row, {"file", "ok", "first_divergent_tick", "body", "field"}));
  EXPECT_EQ(rows, (std::vector<std::string>{
                      R"("missing.jsonl" false null null null)", R"("input.jsonl" false 11 2 "position")",
                      R"("capture.jsonl" false null null null)", R"("a.jsonl" true null null null)"}));
  EXPECT_TRUE(contains(all.root()[2].get("message").text(), "this is a capture"));
}

TEST_F(Inspect, AReplayOfAnUnknownGameVersionIsStillViewable) {
  put_edited("future.jsonl", R"("sandbox","version":1)", R"("sandbox","version":99)");
  EXPECT_TRUE(contains(output("verify future.jsonl", 1), "version 99"));
  EXPECT_EQ(output("state future.jsonl --tick 50"), output("state a.jsonl --tick 50"));
  succeed("convert future.jsonl bare.jsonl --inputs-only");
  EXPECT_EQ(fields("info bare.jsonl", {"ticks", "shots"}), "100 null");
  expect_refused("state bare.jsonl --tick 50", "version 99");
}

TEST_F(Inspect, DiffExitsWithOneAndGivesBothValues) {
  const std::initializer_list<const char*> keys{"same", "tick", "body", "field", "input_difference"};
  succeed("record ball.json --ticks 100 --inputs-only -o b.tickrec");
  EXPECT_EQ(fields("diff a.jsonl a.jsonl", {"same", "tick", "body", "field", "a", "b"}),
            "true null null null null null");
  EXPECT_EQ(fields("diff a.jsonl b.tickrec", keys, 1), R"(false 11 2 "position" 10)");
  EXPECT_EQ(fields("diff a.jsonl b.tickrec --tolerance 0.5", keys, 1), R"(false 11 2 "velocity" 10)");
  EXPECT_EQ(fields("diff a.jsonl b.tickrec --tolerance 100", keys), "true null null null 10");
  const JsonDocument found = json("diff a.jsonl b.tickrec", 1);
  EXPECT_NEAR(found.root().get("a")[0].number(), 1.2732 / 60, 1e-5);
  EXPECT_EQ(found.root().get("b")[0].number(), 0);
}

TEST_F(Inspect, ConvertLosesNothingAndAddsFramesOnlyWhenAsked) {
  for (const char* step :
       {"a.jsonl b.tickrec", "b.tickrec b.tickrec", "b.tickrec c.jsonl", "c.jsonl d.tickrec --inputs-only",
        "d.tickrec e.jsonl", "e.jsonl f.jsonl --frames"})
    succeed(std::string("convert ") + step);
  EXPECT_EQ(read("c.jsonl"), read("a.jsonl"));
  EXPECT_EQ(fields("info e.jsonl", {"frames"}), "false");
  EXPECT_EQ(read("f.jsonl"), read("a.jsonl"));
  expect_refused("convert a.jsonl g.jsonl --frames --inputs-only", "exclude each other");
  expect_refused("convert capture.jsonl g.jsonl --inputs-only", "must keep its frames");
}

TEST_F(Inspect, ConvertDoesNotDropTheOnlyCopyOfFramesThatItCannotMakeAgain) {
  put_edited("diverged.jsonl", R"("value":[1,0])", R"("value":[2,0])");
  expect_refused("convert diverged.jsonl ./diverged.jsonl --inputs-only", "frames would be lost for good");
  EXPECT_EQ(fields("info diverged.jsonl", {"frames"}), "true");
  succeed("convert a.jsonl a.jsonl --inputs-only");
  EXPECT_EQ(fields("info a.jsonl", {"frames"}), "false");
}

TEST_F(Inspect, ConvertCutsAClipEvenFromAnInputsOnlyReplay) {
  succeed("convert a.jsonl b.tickrec --inputs-only");
  succeed("convert b.tickrec clip.jsonl --from 40 --to 60");
  EXPECT_EQ(fields("info clip.jsonl", {"kind", "first_tick", "ticks"}), R"("capture" 40 60)");
  EXPECT_EQ(output("state clip.jsonl --tick 40"), output("state a.jsonl --tick 40"));
  expect_refused("convert a.jsonl c.jsonl --from 60 --to 40", "cannot cut ticks 60 to 40");
  expect_refused("convert a.jsonl c.jsonl --to 101", "runs from 0 to 100");
}

TEST_F(Inspect, AClipOfOneTickKeepsTheVerdictOfItsShot) {
  succeed("record arena --ticks 400 --rtt-ms 300 --jitter-ms 40 --loss 0.1 -o arena.tickrec");
  const std::initializer_list<const char*> keys{"id",      "requested_ms", "used_ms",    "clamped",
                                                "hit",     "part",         "distance",   "behind_cover",
                                                "outcome", "cause",        "explanation"};
  std::vector<std::string> files{"arena.tickrec"};
  for (const auto& entry : std::filesystem::directory_iterator(data_path("shots"))) {
    if (entry.path().extension() == ".jsonl") files.push_back(test::quoted(entry.path()));
  }
  for (const std::string& file : files) {
    for (const std::string flags : {"", " --time full-rtt --max-rewind-ms 900"}) {
      const JsonDocument whole = json(std::string("shots ").append(file).append(flags));
      const JsonValue shot = whole.root().items().back();
      const std::string tick = shot.get("tick").dump();
      if (flags.empty()) succeed(fmt::format("convert {0} clip.jsonl --from {1} --to {1}", file, tick));
      EXPECT_EQ(pick(json("shots clip.jsonl" + flags).root().items().back(), keys), pick(shot, keys))
          << file << flags;
    }
  }
}

TEST_F(Inspect, AClipKeepsTheNamesOfBodiesThatHadGoneBeforeIt) {
  folder.put("late.jsonl", R"({"type":"header","format":"tickscope","version":1,"tick_hz":60}
{"type":"spawn","tick":0,"id":1,"name":"red","kind":"dynamic","shapes":[{"circle":0.5}]}
{"type":"spawn","tick":0,"id":2,"name":"blue","kind":"dynamic","shapes":[{"circle":0.5}],"position":[9,0]}
{"type":"despawn","tick":10,"id":1}
{"type":"despawn","tick":90,"id":2}
{"type":"shot","tick":300,"id":1,"shooter":1,"origin":[0,0],"direction":[1,0],"range":50,"rtt_ms":100,"interp_ms":100,"client":{"hit":2,"poses":[[2,9,0,0]]}})");
  succeed("convert late.jsonl clip.tickrec --from 200");
  succeed("convert clip.tickrec clip.jsonl --from 290");
  for (const std::string file : {"late.jsonl", "clip.tickrec", "clip.jsonl"}) {
    const JsonDocument shots = json("shots " + file);
    EXPECT_EQ(shots.root()[0].get("shooter_name").text(), "red") << file;
    EXPECT_TRUE(contains(shots.root()[0].get("explanation").text(), "hit blue")) << file;
  }
}

TEST_F(Inspect, AMisspeltRecordTypeGetsAWarningAndAGamesOwnDoesNot) {
  for (const std::string type : {"Frame", " frame ", "frames", "poses"}) {
    put_edited("b.jsonl", R"("type":"frame","tick":3,)", fmt::format(R"("type":"{}","tick":3,)", type));
    EXPECT_TRUE(contains(run("info b.jsonl").err, fmt::format(R"(type "{}" have no effect)", type))) << type;
  }
  folder.put("own.jsonl", read("capture.jsonl") + R"({"type":"kill","tick":30,"bodies":[1,2]})");
  EXPECT_EQ(run("info own.jsonl").err, "");
  folder.put("typo.jsonl", read("push.jsonl") + "\n" + R"({"type":"inptu","tick":12,"actions":[]})");
  EXPECT_TRUE(
      contains(run("record ball.json -o b.jsonl --ticks 20 --inputs typo.jsonl").err, "typo.jsonl: line 2"));
}

TEST_F(Inspect, RecordsInsideAListAreRefusedWithTheFix) {
  folder.put("list.json", "[\n" + read("push.jsonl") + "\n]\n");
  expect_refused("info list.json", "with no list around them");
  expect_refused("record ball.json -o b.jsonl --ticks 20 --inputs list.json", "with no list around them");
}

TEST_F(Inspect, AConvertedSceneRunsTheSame) {
  std::vector<std::string> scenes{"joints"};
  if (std::filesystem::exists(rube_folder())) scenes.push_back(test::quoted(rube_folder() / "car.json"));
  for (const std::string& scene : scenes) {
    succeed("convert " + scene + " scene.json");
    EXPECT_EQ(fields("record scene.json --ticks 60 -o b.tickrec", {"hash"}),
              fields("record " + scene + " --ticks 60 -o b.tickrec", {"hash"}));
  }
}

}  // namespace
}  // namespace tickscope::test
