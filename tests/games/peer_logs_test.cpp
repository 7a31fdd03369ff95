// The arena recorded as a log for each peer, and joined again as any game's logs are.
#include <gtest/gtest.h>

#include "engine/games/arena/setup.h"
#include "engine/store/field_log.h"
#include "tests/games/arena_logs.h"

namespace tickscope {
namespace {

Scene bad_link_scene() {
  Scene scene = *bundled_scene("arena");
  scene.game.options.set("rtt_ms", 150.0).set("rtt_spread_ms", 60.0).set("jitter_ms", 30.0).set("loss", 0.1);
  return scene;
}

Action shooting(BodyId player, Vec2 aim) { return control(player).with("aim", aim).with("fire", true); }

TEST(PeerLogs, JoiningFindsEachClockAndLinkThroughJitterAndLoss) {
  const Scene scene = bad_link_scene();
  const arena::Setup setup(scene);
  const ArenaLogs logs(scene, 1200);
  ASSERT_EQ(logs.joined.peers.size(), 7U);
  for (std::size_t seat = 0; seat < setup.players.size(); ++seat) {
    const RecordedPeer& truth = logs.truth[Journal::client(seat)];
    const MatchPeer& peer = logs.joined.peer(truth.name);
    SCOPED_TRACE(truth.name);
    EXPECT_EQ(peer.role, Role::client);
    EXPECT_EQ(peer.link.basis, ClockBasis::messages);
    EXPECT_GE(peer.recording.ticks().first, Tick{100});
    EXPECT_LT(truth.clock.offset_ms(), -1000);
    EXPECT_NEAR(peer.link.offset_ms.value_or(0), truth.clock.offset_ms(), 3);
    EXPECT_NEAR(peer.last_ms(), 20'000, 3);
    EXPECT_NE(peer.recording.time_ms(peer.recording.ticks().last) + truth.clock.offset_ms(), 20'000);
    EXPECT_NEAR(peer.link.rtt_ms.value_or(0), setup.players[seat].connection.quality.rtt_ms, 10);
    EXPECT_NEAR(peer.link.loss.value_or(0), 0.1, 0.03);
  }
}

TEST(PeerLogs, ACleanLinkLosesNothingAtTheEndOrWithNoDelay) {
  for (const double rtt_ms : {0.0, 40.0}) {
    Scene scene = duel_scene();
    scene.game.options.set("rtt_ms", rtt_ms);
    const ArenaLogs logs(scene, 60);
    const PeerLink& link = logs.joined.peer("red-1").link;
    EXPECT_EQ(link.loss, 0);
    EXPECT_NEAR(link.rtt_ms.value_or(-1), rtt_ms, 0.1);
  }
}

TEST(PeerLogs, HoldTheServersWorldAndEachScreenOfARunThatLoggingDoesNotChange) {
  constexpr int ticks = 240;
  const Scene scene = bad_link_scene();
  for (const Encoding encoding : {Encoding::tickrec, Encoding::jsonl}) {
    const ArenaLogs logs(scene, ticks, encoding);
    ArenaRun plain(scene);
    for (int step = 0; step < ticks; ++step) {
      plain.play(1);
      for (const RecordedPeer& peer : logs.truth) {
        const Frame expected = peer.player ? plain.view(*peer.player).frame : plain.frame();
        const Frame logged = logs.log(peer.name).frame(peer.clock.own(plain.frame().tick));
        ASSERT_EQ(logged.states.size(), expected.states.size());
        for (std::size_t slot = 0; slot < logged.states.size(); ++slot) {
          ASSERT_EQ(logged.states[slot].pose, expected.states[slot].pose) << peer.name << " " << step;
          ASSERT_EQ(logged.bodies()[slot].def->shapes, expected.bodies()[slot].def->shapes);
        }
      }
    }
    EXPECT_EQ(logs.last_hash, plain.frame().hash);
  }
}

TEST(PeerLogs, EachSideLogsOnlyWhatItKnows) {
  const ArenaLogs logs(duel_scene(), 60, Encoding::jsonl,
                       {{0, {control(red), control(blue), Action{"link"}.with("interp_ms", 100.0)}},
                        {30, {shooting(red, {3, 8}), control(red)}}});
  const Recording& server = logs.log("server");
  const Recording& client = logs.log("red-1");
  const std::vector<Shot> shots = notes_of_type<Shot>(server);
  const std::vector<Fire> fires = notes_of_type<Fire>(client);
  ASSERT_EQ(shots.size(), 1U);
  ASSERT_EQ(fires.size(), 1U);
  EXPECT_EQ(shots[0].tick, Tick{33});
  EXPECT_EQ(shots[0].attack.key, fires[0].attack.key);
  EXPECT_FALSE(shots[0].client);
  EXPECT_EQ(fires[0].tick, client.ticks().first + 30);
  EXPECT_EQ(fires[0].time_ms, client.time_ms(fires[0].tick));
  EXPECT_EQ(fires[0].hit, blue);
  EXPECT_TRUE(notes_of_type<Fire>(server).empty() && notes_of_type<Shot>(client).empty());
  EXPECT_FALSE(server.header().scene || server.frame(Tick{5}).hash);

  ASSERT_EQ(notes_of_type<Input>(server).size(), 1U);
  EXPECT_EQ(notes_of_type<Input>(server)[0].actions.at(0).verb, "link");
  EXPECT_EQ(notes_of_type<Input>(client).size(), 2U);

  // The client hears of the damage half a round trip later.
  const auto hurt_at = [](const Recording& log) {
    const FieldLog::History health = FieldLog::of(log, log.ticks().last).all().at(blue).at("health");
    EXPECT_EQ(health.size(), 2U);
    EXPECT_EQ(health.back().value, FieldValue(75.0));
    return health.back().tick - log.ticks().first;
  };
  EXPECT_EQ(hurt_at(server), 34);
  EXPECT_EQ(hurt_at(client), 37);

  int messages = 0;
  client.read_messages(client.ticks(), [&](const Message& message) {
    ++messages;
    EXPECT_EQ(message.peer, "server");
    EXPECT_EQ(message.kind, message.sent ? "commands" : "snapshot");
    EXPECT_GT(message.bytes.value_or(0), 12U);
  });
  EXPECT_EQ(messages, 60 + 58);
}

TEST(PeerLogs, TheScoreCountsAKillAndARespawnedPlayerHasItsFieldsAgain) {
  const ArenaLogs logs(
      duel_scene(), 240, Encoding::tickrec,
      {{0, {control(red), control(blue)}}, {30, {shooting(red, {3, 8})}}, {90, {control(red)}}});
  for (const RecordedPeer& peer : logs.truth) {
    const Recording& log = logs.log(peer.name);
    const FieldLog fields = FieldLog::of(log, log.ticks().last);
    const auto last = [&](FieldLog::Owner owner, const char* name) {
      const FieldValue* value = fields.find(log.frame(log.ticks().last), owner, name);
      return value != nullptr ? field_text(*value) : "unset";
    };
    EXPECT_EQ(last({}, "score_red") + " " + last({}, "score_blue") + " " + last(red, "kills"), "1 0 1");
    EXPECT_EQ(last(blue, "health") + " " + last(blue, "kills"), "100 0") << peer.name;
    EXPECT_LT(notes_of_type<Fields>(log).size(), 15U) << "only changes are written";
  }
}

TEST(PeerLogs, TellOfTheShotsThatAReplayLeavesOut) {
  // Blue dies at tick 78, and does not know it yet at tick 79.
  ArenaLogs late(duel_scene(), 120, Encoding::jsonl,
                 {{0, {control(red), control(blue)}},
                  {30, {shooting(red, {3, 8})}},
                  {77, {control(red)}},
                  {79, {shooting(blue, {-3, 8}), control(blue)}}});
  const Verdict refused = late.verdicts().back();
  EXPECT_EQ(refused.peer, "blue-1");
  EXPECT_EQ(refused.cause, Cause::refused);
  EXPECT_NE(refused.explanation.find("the shooter had died"), std::string::npos) << refused.explanation;

  ArenaLogs cut_off(
      duel_scene(), 120, Encoding::tickrec,
      {{0, {control(red), control(blue)}},
       {60, {Action{"link"}.with("body", red).with("loss", 1.0), shooting(red, {3, 8}), control(red)}}});
  const std::vector<Verdict> lost = cut_off.verdicts();
  ASSERT_EQ(lost.size(), 1U);
  EXPECT_EQ(lost[0].cause, Cause::never_arrived);
}

class PeerLogsOf : public testing::TestWithParam<const char*> {};

TEST_P(PeerLogsOf, GiveTheOutcomesAndCausesOfTheReplay) {
  constexpr int ticks = 1200;
  const Scene scene = bundled_scene(GetParam()).value_or(bad_link_scene());
  std::vector<Verdict> joined = ArenaLogs(scene, ticks).verdicts();
  // A replay has neither the shots of the dead, nor those that were on their way at the end.
  const std::vector<Verdict> whole = verdicts_of_replay(scene, ticks);
  EXPECT_LT(joined.size(), whole.size() * 11 / 10);
  int disputes = 0;
  for (const Verdict& expected : whole) {
    const auto found = std::ranges::find(joined, expected.id, &Verdict::id);
    ASSERT_NE(found, joined.end());
    SCOPED_TRACE(expected.explanation + "\n" + found->explanation);
    EXPECT_NE(found->peer, "");
    EXPECT_EQ(found->tick, expected.tick);
    EXPECT_STREQ(name_of(found->outcome), name_of(expected.outcome)) << raw(expected.id);
    EXPECT_STREQ(name_of(found->cause), name_of(expected.cause)) << raw(expected.id);
    disputes += expected.disputed() ? 1 : 0;
  }
  EXPECT_GT(disputes, 0);
}

INSTANTIATE_TEST_SUITE_P(Arena, PeerLogsOf,
                         testing::Values("a-bad-link", "fault-half-rtt", "fault-one-tick-late",
                                         "fault-whole-ticks", "fault-victim-ping",
                                         "fault-teammates-not-rewound", "fault-door-not-rewound",
                                         "fault-crouch-not-rewound", "fault-respawn-history",
                                         "fault-centre-sort", "fault-muzzle"),
                         [](const testing::TestParamInfo<const char*>& scene) {
                           std::string name = scene.param;
                           std::ranges::replace(name, '-', '_');
                           return name;
                         });

TEST(PeerLogs, AreTheSameForOneSeedAndHaveOtherClocksForAnother) {
  Scene scene = duel_scene();
  const ArenaLogs first(scene, 30, Encoding::jsonl);
  const ArenaLogs again(scene, 30, Encoding::jsonl);
  for (std::size_t peer = 0; peer < first.truth.size(); ++peer)
    EXPECT_EQ(test::read_all(first.truth[peer].file), test::read_all(again.truth[peer].file));
  ++scene.seed;
  EXPECT_NE(ArenaLogs(scene, 30).truth[1].clock.first_ms, first.truth[1].clock.first_ms);
}

TEST(PeerLogs, NoPlayersNameChoosesAPathOrAnotherPeersName) {
  Scene scene = *bundled_scene("arena");
  const std::array names{"../Up and Away!", "Server", "", "twin", "Twin", "игрок"};
  for (std::size_t i = 0; i < names.size(); ++i) scene.bodies[i].name = names[i];
  const ArenaLogs logs(scene, 30);
  std::string files;
  for (const RecordedPeer& peer : logs.truth)
    files += peer.file.lexically_relative(logs.folder.path()).replace_extension().string() + " ";
  EXPECT_EQ(files, "server up-and-away server-2 player-3 twin twin-5 player-6 ");
}

TEST(PeerLogs, AGameWithNoPeersOrACancelledRunLeavesNothingBehind) {
  const test::Scratch scratch;
  Progress progress;
  const auto record = [&](const char* name) {
    return record_match(*bundled_scene(name), make_bundled_game, Tick{20}, scratch / name, Encoding::tickrec,
                        progress);
  };
  Scene tilted = duel_scene();
  tilted.gravity = {0, -10};
  EXPECT_TRUE(can_record_match(duel_scene(), make_bundled_game));
  EXPECT_FALSE(can_record_match(tilted, make_bundled_game));
  EXPECT_FALSE(can_record_match(*bundled_scene("joints"), make_bundled_game));
  EXPECT_EQ(test::error_of([&] { record("joints"); }),
            "the sandbox game has no peers to write logs; the arena does");
  EXPECT_FALSE(std::filesystem::exists(scratch / "joints"));

  const Recording server(File::open(record("arena").at(0).file));
  EXPECT_TRUE(server.finished());
  EXPECT_EQ(server.ticks().last, Tick{20});
  progress.cancel();
  EXPECT_THROW(record("arena-clean"), Cancelled);
  EXPECT_FALSE(std::filesystem::exists(scratch / "arena-clean"));
}

}  // namespace
}  // namespace tickscope
