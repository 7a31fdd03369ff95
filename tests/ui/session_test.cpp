#include "engine/store/copy.h"
#include "tests/ui/session_fixture.h"

namespace tickscope::ui {
namespace {

using SessionTest = SessionFixture;

TEST_F(SessionTest, LivePlayGivesTheSameHashesAt30And60And144FramesASecond) {
  std::vector<std::optional<std::uint64_t>> hashes;
  for (const double rate : {30, 60, 144}) {
    session.play(*bundled_scene("arena"), "arena");
    run_to(60, 1 / rate);
    workspace().playback.step(100 - static_cast<int>(raw(workspace().playhead.tick())));
    workspace().document.live_play()->steer({.move = {1, 0}, .fire = true}, 1);
    workspace().playback.toggle_play(1);
    run_to(240, 1 / rate);
    workspace().live.stop();
    hashes.push_back(current().recording().frame(Tick{240}).hash);
  }
  ASSERT_TRUE(hashes[0]);
  EXPECT_EQ(hashes, std::vector(3, hashes[0]));
}

TEST_F(SessionTest, ScrubsBackDuringLivePlayAndPlaysOnFromThePresent) {
  session.play(*bundled_scene("sandbox"), "sandbox");
  run_to(20);
  const Frame at_twenty = workspace().shown.frame();
  run_to(50);
  workspace().playback.seek(at_twenty.tick);
  session.update(0);
  EXPECT_EQ(workspace().shown.frame().states, at_twenty.states);
  workspace().editor.act(Action{"set_gravity"}.with("value", Vec2{}));
  EXPECT_EQ(last_message(), "Stop the recording to change its past.");

  workspace().playback.seek(workspace().document.ticks().last);
  workspace().playback.toggle_play(1);
  run_to(70);
  workspace().live.stop();
  settle();
  EXPECT_TRUE(current().integrity.verification()->ok());
  EXPECT_GE(workspace().document.ticks().last, Tick{70});
}

TEST_F(SessionTest, PlaysBothWaysAtAnySpeedAndLoops) {
  watch("joints", 600);
  workspace().playhead.speed = 16;
  workspace().playback.toggle_play(1);
  session.update(0.25);
  EXPECT_EQ(workspace().playhead.tick(), Tick{240});
  workspace().playhead.speed = 0.05;
  workspace().playback.toggle_play(-1);
  for (int i = 0; i < 10; ++i) session.update(0.1);
  EXPECT_EQ(workspace().playhead.tick(), Tick{237});
  workspace().playhead.speed = 16;
  workspace().playhead.loop = true;
  session.update(0.25);
  EXPECT_EQ(workspace().playhead.tick(), Tick{600});
}

TEST_F(SessionTest, AnEditMakesABranchThatVerifiesAndUndoSetsItAside) {
  watch("joints", 200);
  const auto original = workspace().document.current();
  const auto hash = original->recording().frame(Tick{200}).hash;
  workspace().playback.seek(Tick{80});
  workspace().editor.act(Action{"set_gravity"}.with("value", Vec2{3, 0}));
  settle();
  ASSERT_EQ(workspace().document.recordings().size(), 2U);
  EXPECT_EQ(current().fork, Tick{80});
  EXPECT_EQ(workspace().playhead.tick(), Tick{80});
  EXPECT_EQ(workspace().document.ticks().last, Tick{200});
  EXPECT_EQ(workspace().comparer.result()->difference->tick, Tick{81});
  EXPECT_EQ(original->recording().frame(Tick{200}).hash, hash);

  workspace().editor.edit_inputs({}, "without it");
  settle();
  EXPECT_EQ(current().recording().frame(Tick{200}).hash, hash);
  const OpenRecording* newest = &current();
  workspace().history.undo();
  workspace().history.redo();
  EXPECT_EQ(&current(), newest);
  workspace().history.undo();
  workspace().save(scratch / "branch.jsonl");
  settle();
  workspace().history.undo();
  EXPECT_EQ(workspace().document.current(), original);

  session.open(scratch / "branch.jsonl");
  settle();
  EXPECT_TRUE(current().integrity.verification()->ok());
  EXPECT_EQ(current().notes().inputs.at(Tick{80}).size(), 1U);
  ASSERT_EQ(unsaved().size(), 1U);
  EXPECT_TRUE(unsaved()[0].filename().string().starts_with("without it"));
}

TEST_F(SessionTest, ABranchKeepsTheUnsavedMarksFromBeforeItsFork) {
  watch("sandbox", 100);
  for (const int tick : {20, 70}) {
    workspace().playback.seek(Tick{tick});
    workspace().marks.add(workspace().playhead.tick());
  }
  workspace().playback.seek(Tick{50});
  workspace().editor.act(Action{"set_gravity"}.with("value", Vec2{0, 1}));
  settle();
  workspace().save(scratch / "branch.tickrec");
  settle();
  EXPECT_EQ(Notes::of(Recording(File::open(scratch / "branch.tickrec"))).marks, std::vector{Mark{Tick{20}}});
}

TEST_F(SessionTest, TakesOverThePlayerWhoseScreenItShows) {
  watch("arena", 300);
  workspace().playback.seek(Tick{150});
  workspace().screen.view(BodyId{5});
  settle();
  ASSERT_TRUE(workspace().shown.is_a_players_view());
  EXPECT_NE(workspace().shown.picture().frame.states, workspace().shown.frame().states);
  workspace().editor.take_over(workspace().selection.body());
  settle();
  ASSERT_TRUE(workspace().live.running());
  EXPECT_EQ(workspace().document.live_play()->player(), BodyId{5});
  EXPECT_EQ(workspace().document.live_play()->tick(), Tick{150});
  workspace().document.live_play()->steer({.move = {0, 1}}, 1);
  run_to(220);
  workspace().live.stop();
  settle();
  EXPECT_TRUE(current().integrity.verification()->ok());
}

TEST_F(SessionTest, TakingOverInTheMiddleOfADragLetsGo) {
  session.play(*bundled_scene("tumbler"), "tumbler");
  const BodyDef& box = *workspace().shown.frame().bodies()[50].def;
  workspace().editor.act(Action{"grab"}.with("body", box.id).with("point", box.position));
  run_to(30);
  workspace().live.stop();
  settle();
  workspace().playback.seek(Tick{10});
  workspace().editor.take_over(workspace().selection.body());
  settle();
  run_to(20);
  workspace().live.stop();
  settle();
  ASSERT_EQ(current().notes().inputs.at(Tick{10}).size(), 1U);
  EXPECT_EQ(current().notes().inputs.at(Tick{10})[0].verb, "release");
}

TEST_F(SessionTest, SimulatesAnInputsOnlyFileAndStartsAtTheTickAskedFor) {
  watch("arena", 400);
  const Frame wanted = current().recording().frame(Tick{333});
  const std::size_t shots = current().notes().shots.size();
  Progress progress;
  save_copy(current().recording(), scratch / "inputs.tickrec", {.inputs_only = true}, progress);
  session.open(scratch / "inputs.tickrec", {.tick = Tick{333}});
  settle();
  EXPECT_EQ(workspace().playhead.tick(), Tick{333});
  EXPECT_EQ(workspace().shown.frame().states, wanted.states);
  EXPECT_EQ(current().notes().shots.size(), shots);
  EXPECT_TRUE(current().integrity.verification()->ok());
}

TEST_F(SessionTest, SavesOverTheOpenFileAndGoesOnShowingIt) {
  watch("joints", 100);
  workspace().save(scratch / "open.tickrec");
  settle();
  session.open(scratch / "open.tickrec");
  settle();
  workspace().save(scratch / "open.tickrec");
  settle();
  EXPECT_FALSE(current().recording().frame(Tick{99}).lost);
  Warnings warnings;
  Progress progress;
  EXPECT_EQ(open_recording(File::open(scratch / "open.tickrec"), warnings, progress).ticks().last, Tick{100});
}

TEST_F(SessionTest, OffersAnUnsavedRecordingOnlyOnceNoWindowHasIt) {
  session.play(*bundled_scene("sandbox"), "sandbox");
  run_to(10);
  EXPECT_TRUE(session.services().unsaved.offered().empty());
  session.close();
  EXPECT_EQ(session.services().unsaved.offered().size(), 1U);
}

TEST_F(SessionTest, AWhatIfPolicyListsTheShotsThatFlipAndRejudgesTheSelectedOne) {
  session.open(test::data_path("shots/server-one-tick-late.jsonl"),
               {.finding = WantedFinding::shot(ShotId{1})});
  settle();
  EXPECT_EQ(selected_shot()->focus().verdict.outcome, Outcome::denied);
  selected_shot()->try_rewind(800);
  EXPECT_EQ(selected_shot()->focus().views.server_hit->body, BodyId{2});

  const FindingFilter flipped{.remark = std::string(flipped_remark)};
  EXPECT_TRUE(current().shots.findings()->passing(flipped).empty());
  current().shots.set_what_if(Policy{});
  settle();
  EXPECT_EQ(current().shots.findings()->passing(flipped), std::vector<std::size_t>{0});
  EXPECT_EQ(selected_shot()->focus().verdict.outcome, Outcome::agreed);
}

TEST_F(SessionTest, AWatchPausesLivePlayAtTheTickInWhichItTurnsTrue) {
  session.open(test::data_path("scenes/settling-ball.json"));
  settle();
  workspace().watches.all.push_back({.kind = Watch::Kind::speed, .speed = 4.9});
  for (int i = 0; i < 20; ++i) session.update(0.2);
  EXPECT_FALSE(workspace().playhead.playing());
  EXPECT_EQ(workspace().document.live_play()->tick(), Tick{30});
  EXPECT_EQ(workspace().selection.body(), BodyId{2});
}

TEST_F(SessionTest, KeepsMarksThatWereNeverSavedAndLeavesTheFileAlone) {
  const std::string before = test::read_all(test::data_path("shots/round-trip.jsonl"));
  session.open(scratch.put("capture.jsonl", before));
  settle();
  workspace().playback.seek(Tick{40});
  workspace().marks.add(workspace().playhead.tick());
  session.close();
  EXPECT_EQ(test::read_all(scratch / "capture.jsonl"), before);
  ASSERT_EQ(session.services().unsaved.offered().size(), 1U);
  session.open(session.services().unsaved.offered()[0]);
  settle();
  EXPECT_EQ(current().marks.all(), std::vector{Mark{Tick{40}}});
}

TEST_F(SessionTest, StepsThroughEveryShotInOrderBothWays) {
  watch("arena", 900);
  const std::vector<Shot>& shots = current().notes().shots;
  ASSERT_GT(shots.size(), 10U);
  const auto reach = [&](const Shot& shot, int direction) {
    for (int tries = 0;
         tries < 8 && (selected_shot() == nullptr || selected_shot()->focus().shot.id != shot.id); ++tries)
      go_to_event(direction);
    return selected_shot()->focus().shot.id == shot.id && workspace().playhead.tick() == shot.tick;
  };
  for (const Shot& shot : shots) ASSERT_TRUE(reach(shot, 1));
  for (std::size_t i = shots.size(); i-- > 0;) ASSERT_TRUE(reach(shots[i], -1));
}

}  // namespace
}  // namespace tickscope::ui
