// The duel's rules and its netcode. The simulation's own world is the truth that the peers must confirm.
#include <gtest/gtest.h>

#include "engine/games/duel/table.h"
#include "engine/games/games.h"
#include "engine/sim/branch.h"
#include "engine/sim/match/match_recorder.h"
#include "engine/sim/net/link.h"
#include "engine/store/field_log.h"
#include "engine/store/match/open_match.h"
#include "tests/store/logs.h"
#include "tests/support/files.h"
#include "tests/support/text.h"

namespace tickscope::test {
namespace {

constexpr BodyId red_paddle = duel::paddles[duel::red];
constexpr BodyId blue_paddle = duel::paddles[duel::blue];

Scene hockey(const LinkQuality& link = {100, 10, 0.01}, std::uint64_t seed = 0) {
  Scene scene = bundled_scene("duel").value();
  scene.seed = seed;
  scene.game.options.set("rtt_ms", link.rtt_ms).set("jitter_ms", link.jitter_ms).set("loss", link.loss);
  return scene;
}

Action steering(BodyId paddle, Vec2 move = {}) {
  return Action{"control"}.with("body", paddle).with("move", move);
}

Action placing(BodyId body, Vec2 place) {
  return Action{"set_position"}.with("body", body).with("value", place);
}

struct HockeyLogs {
  HockeyLogs(const Scene& scene, int ticks, const InputLog& script = {}) {
    MatchRecorder recorder(scene, make_bundled_game, folder.path(), Encoding::tickrec);
    truth.push_back(recorder.simulation().frame());
    for (Tick tick{}; raw(tick) < ticks; ++tick) {
      EXPECT_TRUE(recorder.step(script.at(tick)).refusals.empty());
      truth.push_back(recorder.simulation().frame());
    }
    recorder.finish();
    peers = recorder.peers();
    Warnings warnings;
    Progress progress;
    joined = open_match(folder.path(), warnings, progress);
  }

  const Recording& log(const std::string& peer) const { return joined.peer(peer).recording; }
  Tick confirmed(const std::string& peer) const { return notes_of_type<Confirm>(log(peer)).back().before; }
  FieldValue field(Tick tick, BodyId body, const char* name) const {
    return *FieldLog::of(log("red"), tick).find(log("red").frame(tick), body, name);
  }
  void expect_truth_confirmed(Tick at_least) const {
    for (const char* peer : {"red", "blue"}) {
      const Tick last = confirmed(peer);
      EXPECT_GE(last, at_least) << peer;
      for (Tick tick{}; tick <= last; ++tick)
        ASSERT_EQ(log(peer).frame(tick).states, truth[raw(tick)].states) << peer << " at " << raw(tick);
    }
  }

  Scratch folder;
  std::vector<Frame> truth;
  std::vector<RecordedPeer> peers;
  Match joined;
};

TEST(DuelPeers, ConfirmExactlyTheTrueGameUnderAnyLink) {
  std::uint64_t seed = 0;
  for (const LinkQuality& link : {LinkQuality{100, 10, 0.01}, {250, 120, 0.4}, {900, 300, 0.8}}) {
    const HockeyLogs logs(hockey(link, ++seed), 600);
    logs.expect_truth_confirmed(Tick{450});
    EXPECT_GT(notes_of_type<Rollback>(logs.log("red")).size(), 10U);
  }
}

TEST(DuelPeers, ConfirmTheTrueGameAtOtherTickRates) {
  for (const double tick_hz : {20.0, 240.0}) {
    Scene scene = hockey();
    scene.tick_hz = tick_hz;
    HockeyLogs(scene, 600).expect_truth_confirmed(Tick{550});
  }
}

TEST(DuelPeers, NeverGuessOverALinkWithNoDelay) {
  const HockeyLogs logs(hockey({}), 300);
  logs.expect_truth_confirmed(Tick{300});
  EXPECT_TRUE(notes_of_type<Rollback>(logs.log("blue")).empty());
}

TEST(DuelPeers, WaitThroughAnOutageAndThenCatchUp) {
  InputLog script;
  script.add(Tick{100}, Action{"link"}.with("loss", 1.0));
  const HockeyLogs cut(hockey(), 200, script);
  EXPECT_EQ(cut.log("red").ticks().last, cut.confirmed("red") + 12);
  EXPECT_LE(cut.confirmed("red"), Tick{100});

  script.add(Tick{200}, Action{"link"}.with("loss", 0.0));
  const HockeyLogs mended(hockey(), 400, script);
  mended.expect_truth_confirmed(Tick{390});
  for (const Rollback& rollback : notes_of_type<Rollback>(mended.log("red")))
    EXPECT_LE(rollback.from - rollback.tick, 12);
}

TEST(DuelPeers, ConfirmNoGuessIfNothingArrives) {
  EXPECT_EQ(HockeyLogs(hockey({100, 0, 1}), 60).confirmed("red"), Tick{0});
}

TEST(DuelPeers, BothApplyTheDebuggersActions) {
  InputLog script;
  script.add(Tick{70}, Action{"impulse"}.with("body", duel::puck).with("value", Vec2{1, 2}));
  const BodyDef ball{
      .id = BodyId{20}, .kind = BodyKind::dynamic, .position = {2, 2}, .shapes = {Shape::circle(1)}};
  script.add(Tick{80}, Action{.verb = "spawn", .def = ball});
  script.add(Tick{90}, placing(BodyId{6}, {0, 0.5F}));
  script.add(Tick{150}, Action{"delete"}.with("body", ball.id));
  const HockeyLogs logs(hockey(), 240, script);
  logs.expect_truth_confirmed(Tick{230});
  EXPECT_NE(logs.log("blue").frame(Tick{81}).def_of(ball.id), nullptr);
}

TEST(DuelLogs, HaveClocksOfTheirOwnThatJoiningFinds) {
  const HockeyLogs logs(hockey({150, 30, 0.1}), 900);
  const RecordedPeer& truth = logs.peers[duel::red];
  const MatchPeer& peer = logs.joined.peer("red");
  EXPECT_EQ(peer.role, Role::peer);
  EXPECT_EQ(peer.recording.ticks().first, Tick{0});
  EXPECT_LT(truth.clock.offset_ms(), -1000);
  EXPECT_NEAR(peer.link.offset_ms.value_or(0), truth.clock.offset_ms(), 3);
  EXPECT_NEAR(peer.link.rtt_ms.value_or(0), 150, 10);
  EXPECT_NEAR(peer.link.loss.value_or(0), 0.1, 0.03);
}

TEST(DuelLogs, DoNotChangeTheGame) {
  Simulation plain(hockey(), make_bundled_game);
  while (plain.tick() < Tick{300}) plain.step();
  EXPECT_EQ(HockeyLogs(hockey(), 300).truth.back().hash, plain.frame().hash);
}

TEST(DuelLogs, AreWrittenByRecordMatch) {
  const Scratch folder;
  Progress progress;
  ASSERT_TRUE(can_record_match(hockey(), make_bundled_game));
  const auto peers =
      record_match(hockey(), make_bundled_game, Tick{30}, folder.path(), Encoding::jsonl, progress);
  ASSERT_EQ(peers.size(), 2U);
  EXPECT_TRUE(has(read_all(peers[duel::blue].file), R"("player":"red","predicted":true)"));
}

TEST(DuelRules, AGoalScoresAndThePuckIsServedToTheLoser) {
  InputLog script;
  script.add(Tick{0}, steering(red_paddle));
  script.add(Tick{0}, steering(blue_paddle));
  script.add(Tick{70}, placing(duel::puck, {8.5F, 0}));
  const HockeyLogs logs(hockey(), 150, script);
  EXPECT_EQ(logs.field(Tick{71}, red_paddle, "score"), FieldValue(1.0));
  EXPECT_EQ(logs.field(Tick{71}, blue_paddle, "score"), FieldValue(0.0));
  EXPECT_EQ(logs.truth[130].state_of(duel::puck)->pose.position, Vec2{});
  EXPECT_GT(logs.truth[131].state_of(duel::puck)->velocity.x, 3);
}

TEST(DuelRules, BoostIsFasterAndDrainsAMeterThatAPickupFills) {
  InputLog script;
  script.add(Tick{0}, steering(red_paddle, {0, 1}).with("boost", true));
  script.add(Tick{0}, steering(blue_paddle, {0, 1}));
  script.add(Tick{15}, steering(red_paddle));
  script.add(Tick{40}, placing(red_paddle, {-3, 0}));
  script.add(Tick{40}, placing(duel::pickups[1].id, {-3, 0}));
  const HockeyLogs logs(hockey(), 60, script);
  EXPECT_NEAR(logs.truth[15].state_of(blue_paddle)->velocity.y, 6, 1e-4);
  EXPECT_GT(logs.truth[15].state_of(red_paddle)->velocity.y, 9);
  EXPECT_NEAR(std::get<double>(logs.field(Tick{15}, red_paddle, "boost")), 80, 1e-6);
  EXPECT_EQ(logs.field(Tick{41}, red_paddle, "boost"), FieldValue(100.0));
  EXPECT_EQ(logs.truth[41].state_of(duel::pickups[1].id)->pose.position, duel::pickups[1].tray);
}

TEST(DuelRules, BotsScoreAndKeepToTheirHalves) {
  Simulation simulation(hockey(), make_bundled_game);
  int goals = 0;
  while (simulation.tick() < Tick{7200}) {
    for (const Note& note : simulation.step().notes) goals += std::holds_alternative<Mark>(note) ? 1 : 0;
    ASSERT_LT(simulation.frame().state_of(red_paddle)->pose.position.x, 0);
    ASSERT_GT(simulation.frame().state_of(blue_paddle)->pose.position.x, 0);
  }
  EXPECT_GE(goals, 3);
}

TEST(DuelGame, ShowsAPlayersOwnMoveAtOnceAndToTheOtherAfterTheDelay) {
  Simulation simulation(hockey({100, 0, 0}), make_bundled_game);
  const auto red_y = [&](BodyId viewer) {
    return simulation.game().view_of(viewer).frame.state_of(red_paddle)->pose.position.y;
  };
  simulation.step(std::array{steering(red_paddle, {0, 1})});
  while (simulation.tick() < Tick{3}) simulation.step();
  EXPECT_GT(red_y(red_paddle), 0);
  EXPECT_EQ(red_y(blue_paddle), 0);
  simulation.step();
  EXPECT_EQ(red_y(blue_paddle), red_y(red_paddle));
}

TEST(DuelGame, SeeksAndBranchesAsItPlaysStraight) {
  const Scene scene = hockey({200, 50, 0.2});
  InputLog pushed;
  pushed.add(Tick{150}, Action{"impulse"}.with("body", duel::puck).with("value", Vec2{0, 1}));
  TimeMachine machine(scene, make_bundled_game);
  Progress progress;
  std::vector<std::optional<std::uint64_t>> ends;
  for (const InputLog& inputs : {InputLog(), pushed}) {
    const HockeyLogs straight(scene, 400, inputs);
    for (const int tick : {400, 130, 333, 7})
      EXPECT_EQ(machine.seek(inputs, Tick{tick}, progress).frame().hash, straight.truth[tick].hash) << tick;
    ends.push_back(straight.truth.back().hash);
  }
  EXPECT_NE(ends[0], ends[1]);
}

TEST(DuelGame, RefusesBadActionsAndIsNotChangedByThem) {
  Simulation plain(hockey(), make_bundled_game);
  Simulation refusing(hockey(), make_bundled_game);
  for (const auto& [action, reason] :
       {std::pair{steering(duel::puck), "body 3 is not a paddle"},
        {Action{"delete"}.with("body", duel::puck), "cannot go on without body 3"},
        {Action{"link"}.with("interp_ms", 50.0), "the choices are body, rtt_ms, jitter_ms, loss"},
        {Action{"link"}.with("loss", 2.0), "must be from 0 to 1"},
        {placing(BodyId{99}, {}), "there is no body 99"}}) {
    const StepResult result = refusing.step(std::array{action});
    ASSERT_EQ(result.refusals.size(), 1U) << reason;
    EXPECT_TRUE(has(result.refusals[0].reason, reason)) << result.refusals[0].reason;
    plain.step();
  }
  while (plain.tick() < Tick{30}) {
    plain.step();
    refusing.step();
    EXPECT_EQ(refusing.frame().hash, plain.frame().hash);
  }
}

TEST(DuelGame, GoesOnAfterThePuckOverflows) {
  InputLog script;
  script.add(Tick{70}, Action{"impulse"}.with("body", duel::puck).with("value", Vec2{1e30F, 0}));
  const HockeyLogs logs(hockey(), 150, script);
  EXPECT_GE(logs.confirmed("blue"), Tick{140});
  EXPECT_FALSE(is_finite(logs.truth.back().state_of(duel::puck)->pose));
  EXPECT_TRUE(is_finite(logs.truth.back().state_of(red_paddle)->pose));
}

}  // namespace
}  // namespace tickscope::test
