#include "tests/sdk/recorder_fixture.h"

namespace tickscope::test {
namespace {

TEST_F(RecorderTest, WritesFramesAndEveryKindOfNoteInBothEncodings) {
  for (const char* name : {"run.tickrec", "run.jsonl"}) {
    Recorder recorder(folder / name, options);
    run(recorder, 0, 40);
    recorder.input(Action{"jump"}.with("body", runner));
    EXPECT_EQ(
        recorder.shot(
            {.shooter = runner, .direction = {1, 0}, .range = 9, .client = ShotSide{.hit = BodyId{99}}}),
        ShotId{1});
    recorder.mark("Zoë\n\xFF");
    recorder.value("health", 75);
    run(recorder, 41, 100);
    EXPECT_TRUE(recorder.close());

    const Recording capture = open(folder / name);
    EXPECT_TRUE(capture.ending().complete);
    EXPECT_FALSE(capture.has_own_clock());
    for (int tick = 0; tick <= 100; ++tick) ASSERT_EQ(x_at(capture, tick), tick);
    EXPECT_EQ(notes_in<Input>(capture),
              (std::vector<Input>{{Tick{40}, {Action{"jump"}.with("body", runner)}}}));
    EXPECT_EQ(notes_in<Shot>(capture).at(0).client->hit, BodyId{99});
    EXPECT_EQ(notes_in<Mark>(capture).at(0).text, "Zoë\n\uFFFD");
    EXPECT_EQ(notes_in<NamedValue>(capture), (std::vector<NamedValue>{{Tick{40}, "health", 75}}));
  }
  EXPECT_EQ(problems, std::vector<std::string>(2, "tick 40: a shot names body 99, which has never existed"));
}

TEST_F(RecorderTest, StoresTheGamesClockFromWhereItDrifts) {
  Recorder recorder(folder / "run.tickrec", options);
  run(recorder, 0, 6);
  for (const auto& [tick, time_ms] : {std::pair{7, 500.0}, {8, 400.0}, {9, 600.0}}) {
    frames.begin(Tick{tick}, time_ms);
    recorder.write(frames.frame());
  }
  recorder.close();
  const Recording capture = open(folder / "run.tickrec");
  EXPECT_NEAR(capture.time_ms(Tick{3}), 50, 1e-9);
  EXPECT_EQ(capture.time_ms(Tick{8}), 500);
  EXPECT_EQ(capture.time_ms(Tick{9}), 600);
  ASSERT_EQ(problems.size(), 1U);
  EXPECT_TRUE(problems[0].starts_with("tick 8: the clock went back"));
}

TEST_F(RecorderTest, LeavesOutWhatAReaderWouldRefuseAndWarnsOnceOfEachKind) {
  frames.spawn({.id = BodyId{8}, .position = {NAN, 0}, .shapes = {Shape::circle(0), Shape::circle(2)}});
  Recorder recorder(folder / "run.jsonl", options);
  run(recorder, 0, 1);
  for (int i = 0; i < 3; ++i) recorder.shot({.shooter = runner, .direction = {}, .range = 9});
  recorder.shot({.shooter = runner, .direction = {1, 0}, .range = 9, .rtt_ms = NAN});
  run(recorder, 0, 0);
  EXPECT_TRUE(recorder.close());
  const Recording capture = open(folder / "run.jsonl");
  EXPECT_EQ(capture.frame(Tick{1}).def_of(BodyId{8})->shapes, std::vector{Shape::circle(2)});
  EXPECT_TRUE(notes_in<Shot>(capture).empty());
  EXPECT_EQ(problems.size(), 4U) << testing::PrintToString(problems);
}

TEST_F(RecorderTest, AFileThatCannotBeMadeIsReportedAndTheGameGoesOn) {
  for (const char* name : {"missing/run.tickrec", "run.txt"}) {
    Recorder recorder(folder / name, options);
    EXPECT_NE(recorder.error().find(name), std::string::npos);
    run(recorder, 0, 10);
    recorder.mark("unheard");
    EXPECT_FALSE(recorder.close());
  }
  options.tick_hz = 0;
  EXPECT_NE(Recorder(folder / "run.jsonl", options).error().find("tick_hz"), std::string::npos);
  EXPECT_EQ(problems.size(), 3U);
}

TEST_F(RecorderTest, CanWaitForTheDiskInstead) {
  options.most_queued_bytes = 1;
  options.wait_for_disk = true;
  Recorder recorder(folder / "run.tickrec", options);
  run(recorder, 0, 300);
  EXPECT_TRUE(recorder.close());
  for (int tick = 0; tick <= 300; ++tick) ASSERT_EQ(x_at(open(folder / "run.tickrec"), tick), tick);
}

TEST_F(RecorderTest, AFlightRecorderWritesOnlyTheLastSecondsAndOnlyWhenAsked) {
  options.keep_seconds = 2;
  Recorder recorder(folder / "last.tickrec", options);
  run(recorder, 0, 470);
  recorder.mark("in the lead-in");
  run(recorder, 471, 600);
  recorder.mark("now");
  recorder.save(folder / "first.jsonl");
  recorder.save(folder / "missing/second.jsonl");
  run(recorder, 601, 900);
  EXPECT_FALSE(std::filesystem::exists(folder / "last.tickrec"));
  recorder.save();
  EXPECT_FALSE(recorder.close());

  const Recording first = open(folder / "first.jsonl");
  EXPECT_EQ(first.ticks(), (TickRange{Tick{419}, Tick{600}}));
  EXPECT_EQ(first.frame(Tick{479}).label_of(runner), "runner");
  EXPECT_EQ(notes_in<Mark>(first), (std::vector<Mark>{{Tick{600}, "now"}}));
  EXPECT_EQ(open(folder / "last.tickrec").ticks(), (TickRange{Tick{719}, Tick{900}}));
  EXPECT_EQ(x_at(open(folder / "last.tickrec"), 800), 800);
}

}  // namespace
}  // namespace tickscope::test
