#include <sys/resource.h>

#include <csignal>

#include "engine/store/copy.h"
#include "tests/ui/session_fixture.h"
#include "ui/model/shot_filter.h"

namespace tickscope::ui {
namespace {

using SessionTest = SessionFixture;

TEST_F(SessionTest, LivePlayGivesTheSameHashesAt30And60And144FramesASecond) {
  std::vector<std::optional<std::uint64_t>> hashes;
  for (const double rate : {30, 60, 144}) {
    session.play(*bundled_scene("arena"), "arena");
    run_to(60, 1 / rate);
    session.step(100 - static_cast<int>(raw(session.playhead.tick())));
    session.live()->steer({.move = {1, 0}, .fire = true}, 1);
    session.toggle_play(1);
    run_to(240, 1 / rate);
    session.stop_recording();
    hashes.push_back(session.take().recording().frame(Tick{240}).hash);
  }
  ASSERT_TRUE(hashes[0]);
  EXPECT_EQ(hashes, std::vector(3, hashes[0]));
}

TEST_F(SessionTest, ScrubsBackDuringLivePlayAndPlaysOnFromThePresent) {
  session.play(*bundled_scene("sandbox"), "sandbox");
  run_to(20);
  const Frame at_twenty = session.frame();
  run_to(50);
  session.seek(at_twenty.tick);
  session.update(0);
  EXPECT_EQ(session.frame().states, at_twenty.states);
  session.act(Action{"set_gravity"}.with("value", Vec2{}));
  EXPECT_EQ(last_message(), "Stop the recording to change its past.");

  session.seek(session.ticks().last);
  session.toggle_play(1);
  run_to(70);
  session.stop_recording();
  settle();
  EXPECT_TRUE(session.take().verification->ok());
  EXPECT_GE(session.ticks().last, Tick{70});
}

TEST_F(SessionTest, PlaysBothWaysAtAnySpeedAndLoops) {
  watch("joints", 600);
  session.playhead.speed = 16;
  session.toggle_play(1);
  session.update(0.25);
  EXPECT_EQ(session.playhead.tick(), Tick{240});
  session.playhead.speed = 0.05;
  session.toggle_play(-1);
  for (int i = 0; i < 10; ++i) session.update(0.1);
  EXPECT_EQ(session.playhead.tick(), Tick{237});
  session.playhead.speed = 16;
  session.playhead.loop = true;
  session.update(0.25);
  EXPECT_EQ(session.playhead.tick(), Tick{600});
}

TEST_F(SessionTest, AnEditMakesABranchThatVerifiesAndUndoSetsItAside) {
  watch("joints", 200);
  const auto original = session.document()->current();
  const auto hash = original->recording().frame(Tick{200}).hash;
  session.seek(Tick{80});
  session.act(Action{"set_gravity"}.with("value", Vec2{3, 0}));
  settle();
  ASSERT_EQ(session.document()->takes().size(), 2U);
  EXPECT_EQ(session.take().fork, Tick{80});
  EXPECT_EQ(session.playhead.tick(), Tick{80});
  EXPECT_EQ(session.ticks().last, Tick{200});
  EXPECT_EQ(session.ghost()->result()->difference->tick, Tick{81});
  EXPECT_EQ(original->recording().frame(Tick{200}).hash, hash);

  session.edit_inputs({}, "without it");
  settle();
  EXPECT_EQ(session.take().recording().frame(Tick{200}).hash, hash);
  const Take* newest = &session.take();
  session.undo();
  session.redo();
  EXPECT_EQ(&session.take(), newest);
  session.undo();
  session.save(scratch / "branch.jsonl");
  settle();
  session.undo();
  EXPECT_EQ(session.document()->current(), original);

  session.open(scratch / "branch.jsonl");
  settle();
  EXPECT_TRUE(session.take().verification->ok());
  EXPECT_EQ(session.take().notes().inputs.at(Tick{80}).size(), 1U);
  ASSERT_EQ(unsaved().size(), 1U);
  EXPECT_TRUE(unsaved()[0].filename().string().starts_with("without it"));
}

TEST_F(SessionTest, ABranchKeepsTheUnsavedMarksFromBeforeItsFork) {
  watch("sandbox", 100);
  for (const int tick : {20, 70}) {
    session.seek(Tick{tick});
    session.add_mark();
  }
  session.seek(Tick{50});
  session.act(Action{"set_gravity"}.with("value", Vec2{0, 1}));
  settle();
  session.save(scratch / "branch.tickrec");
  settle();
  EXPECT_EQ(Notes::of(Recording(File::open(scratch / "branch.tickrec"))).marks, std::vector{Mark{Tick{20}}});
}

TEST_F(SessionTest, TakesOverThePlayerWhoseEyesItWatchesThrough) {
  watch("arena", 300);
  session.seek(Tick{150});
  session.watch_through(BodyId{5});
  settle();
  ASSERT_TRUE(session.shows_a_players_view());
  EXPECT_NE(session.picture().frame.states, session.frame().states);
  session.take_over();
  settle();
  ASSERT_TRUE(session.running_live());
  EXPECT_EQ(session.live()->player(), BodyId{5});
  EXPECT_EQ(session.live()->tick(), Tick{150});
  session.live()->steer({.move = {0, 1}}, 1);
  run_to(220);
  session.stop_recording();
  settle();
  EXPECT_TRUE(session.take().verification->ok());
}

TEST_F(SessionTest, TakingOverInTheMiddleOfADragLetsGo) {
  session.play(*bundled_scene("tumbler"), "tumbler");
  const BodyDef& box = *session.frame().bodies()[50].def;
  session.act(Action{"grab"}.with("body", box.id).with("point", box.position));
  run_to(30);
  session.stop_recording();
  settle();
  session.seek(Tick{10});
  session.take_over();
  settle();
  run_to(20);
  session.stop_recording();
  settle();
  ASSERT_EQ(session.take().notes().inputs.at(Tick{10}).size(), 1U);
  EXPECT_EQ(session.take().notes().inputs.at(Tick{10})[0].verb, "release");
}

TEST_F(SessionTest, SimulatesAnInputsOnlyFileAndLandsOnTheTickAskedFor) {
  watch("arena", 400);
  const Frame wanted = session.take().recording().frame(Tick{333});
  const std::size_t shots = session.take().notes().shots.size();
  Progress progress;
  save_copy(session.take().recording(), scratch / "inputs.tickrec", {.inputs_only = true}, progress);
  session.open(scratch / "inputs.tickrec", {.tick = Tick{333}});
  settle();
  EXPECT_EQ(session.playhead.tick(), Tick{333});
  EXPECT_EQ(session.frame().states, wanted.states);
  EXPECT_EQ(session.take().notes().shots.size(), shots);
  EXPECT_TRUE(session.take().verification->ok());
}

TEST_F(SessionTest, SavesOverTheOpenFileAndGoesOnShowingIt) {
  watch("joints", 100);
  session.save(scratch / "open.tickrec");
  settle();
  session.open(scratch / "open.tickrec");
  settle();
  session.save(scratch / "open.tickrec");
  settle();
  EXPECT_FALSE(session.take().recording().frame(Tick{99}).lost);
  Warnings warnings;
  Progress progress;
  EXPECT_EQ(open_recording(File::open(scratch / "open.tickrec"), warnings, progress).ticks().last, Tick{100});
}

TEST_F(SessionTest, AFullDiskStopsTheRecordingWithAMessageAndLeavesItReadable) {
  session.play(*bundled_scene("tumbler"), "tumbler");
  rlimit usual{};
  getrlimit(RLIMIT_FSIZE, &usual);
  const rlimit small{400'000, usual.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &small);
  run_to(5000);
  setrlimit(RLIMIT_FSIZE, &usual);
  std::signal(SIGXFSZ, handler);

  EXPECT_EQ(session.live(), nullptr);
  EXPECT_TRUE(last_message().starts_with("The recording stopped at tick")) << last_message();
  const Tick last = session.ticks().last;
  EXPECT_GT(last, Tick{20});
  session.save(scratch / "rescued.tickrec");
  settle();
  session.open(scratch / "rescued.tickrec");
  settle();
  EXPECT_EQ(session.ticks().last, last);
  EXPECT_TRUE(session.take().verification->ok());
}

TEST_F(SessionTest, OffersAnUnsavedRecordingOnlyOnceNoWindowHasIt) {
  session.play(*bundled_scene("sandbox"), "sandbox");
  run_to(10);
  EXPECT_TRUE(session.services().unsaved.offered().empty());
  session.close();
  EXPECT_EQ(session.services().unsaved.offered().size(), 1U);
}

TEST_F(SessionTest, AWhatIfPolicyListsTheShotsThatFlipAndRejudgesTheSelectedOne) {
  session.open(test::data_path("shots/server-one-tick-late.jsonl"), {.shot = ShotId{1}});
  settle();
  EXPECT_EQ(session.focus()->verdict.outcome, Outcome::denied);
  session.focus()->try_rewind(session.take().recording(), 800);
  EXPECT_EQ(session.focus()->views.server_hit->body, BodyId{2});

  const ShotFilter flipped{.show = ShotFilter::Show::flipped};
  EXPECT_TRUE(flipped.apply(session.take()).empty());
  session.take().set_what_if(Policy{});
  settle();
  EXPECT_EQ(flipped.apply(session.take()), std::vector<std::size_t>{0});
  EXPECT_EQ(session.focus()->verdict.outcome, Outcome::agreed);
}

TEST_F(SessionTest, AWatchPausesLivePlayAtTheTickInWhichItTurnsTrue) {
  session.open(test::data_path("scenes/settling-ball.json"));
  settle();
  session.watches.push_back({.kind = Watch::Kind::speed, .speed = 4.9});
  for (int i = 0; i < 20; ++i) session.update(0.2);
  EXPECT_FALSE(session.playhead.playing());
  EXPECT_EQ(session.live()->tick(), Tick{30});
  EXPECT_EQ(session.selected_body(), BodyId{2});
}

TEST_F(SessionTest, KeepsMarksThatWereNeverSavedAndLeavesTheFileAlone) {
  const std::string before = test::read_all(test::data_path("shots/round-trip.jsonl"));
  session.open(scratch.put("capture.jsonl", before));
  settle();
  session.seek(Tick{40});
  session.add_mark();
  session.close();
  EXPECT_EQ(test::read_all(scratch / "capture.jsonl"), before);
  ASSERT_EQ(session.services().unsaved.offered().size(), 1U);
  session.open(session.services().unsaved.offered()[0]);
  settle();
  EXPECT_EQ(session.take().marks().all(), std::vector{Mark{Tick{40}}});
}

TEST_F(SessionTest, StepsThroughEveryShotInOrderBothWays) {
  watch("arena", 900);
  const std::vector<Shot>& shots = session.take().notes().shots;
  ASSERT_GT(shots.size(), 10U);
  const auto reach = [&](const Shot& shot, int direction) {
    for (int tries = 0; tries < 8 && (session.focus() == nullptr || session.focus()->shot.id != shot.id);
         ++tries)
      session.jump_to_event(direction);
    return session.focus()->shot.id == shot.id && session.playhead.tick() == shot.tick;
  };
  for (const Shot& shot : shots) ASSERT_TRUE(reach(shot, 1));
  for (std::size_t i = shots.size(); i-- > 0;) ASSERT_TRUE(reach(shots[i], -1));
}

}  // namespace
}  // namespace tickscope::ui
