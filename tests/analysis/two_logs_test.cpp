// A server and one client, whose logs leave the joining little to go by.
#include <gtest/gtest.h>

#include <regex>

#include "engine/analysis/shots/inference/theory.h"
#include "engine/analysis/shots/review/match_verdict.h"
#include "tests/support/game_log.h"
#include "tests/support/judged_match.h"

namespace tickscope::test {
namespace {

/// At 50 Hz. A message takes 2 ticks, and red draws 10 ticks behind the server, which rewinds by 4 from a
/// shot's arrival. Blue turns back every `turn` ticks.
JudgedMatch strafing_duel(long turn, bool logs_used_time = true,
                          const std::function<std::string(std::string)>& alter_client = std::identity()) {
  const auto blue_at = [&](long tick) {
    return 0.2 * static_cast<double>(std::abs(tick % (2 * turn) - turn));
  };
  const auto rows_at = [&](long tick) {
    return fmt::format("[1,0,0,0],[2,10,{},0]", blue_at(tick + 10 * turn));
  };
  const auto ray_at = [&](long tick) {
    return fmt::format(R"("key":{},"shooter":1,"origin":[0,0],"direction":[10,{}],"range":50)", tick,
                       blue_at(tick - 10));
  };
  GameLog server(50, R"("peer":{"name":"server","role":"server"})");
  GameLog red(50, R"("peer":{"name":"red","role":"client"})");
  for (GameLog* log : {&server, &red}) {
    for (const char* id : {"1", "2"}) log->spawn(0, id, R"("kind":"dynamic","shapes":[{"circle":0.3}])");
  }
  const auto fires = [](long tick) { return tick > 100 && tick < 480 && tick % 7 == 0; };
  for (long tick = 0; tick < 500; ++tick) {
    server.frame(tick, rows_at(tick))
        .add(tick, "send", fmt::format(R"("to":"red","kind":"s","key":{})", tick));
    red.frame(tick, rows_at(tick - 10))
        .add(tick, "send", fmt::format(R"("to":"server","kind":"i","key":{})", tick));
    if (tick < 2) continue;
    server.add(tick, "receive", fmt::format(R"("from":"red","kind":"i","key":{})", tick - 2));
    red.add(tick, "receive", fmt::format(R"("from":"server","kind":"s","key":{})", tick - 2));
    if (fires(tick)) red.add(tick, "fire", ray_at(tick));
    if (!fires(tick - 2)) continue;
    const bool hits = std::abs(blue_at(tick - 4) - blue_at(tick - 12)) < 0.3;
    server.add(tick, "shot",
               fmt::format(R"({},"server":{{"hit":{}{}}})", ray_at(tick - 2), hits ? "2" : "null",
                           logs_used_time ? fmt::format(R"(,"used_tick":{})", tick - 4) : ""));
  }
  const Scratch folder;
  folder.put("server.jsonl", server.text());
  folder.put("red.jsonl", alter_client(red.text()));
  return JudgedMatch(Joined(folder.path()));
}

TEST(TwoLogs, TheShootersEarlierFramesTellOnWhichWayItDrewATargetThatTurnedBack) {
  const JudgedMatch duel = strafing_duel(45);
  ASSERT_EQ(duel.verdicts.size(), 54U);
  for (const Verdict& verdict : duel.verdicts) {
    EXPECT_NEAR(verdict.time_error_ms.value_or(NAN), 160, 0.5) << verdict.explanation;
    EXPECT_EQ(verdict.cause, verdict.disputed() ? Cause::rewind_time : Cause::none);
  }
}

TEST(TwoLogs, WhereSeveralTimesFitTheRewindIsBlamedByALeastErrorAndTheClientIsNot) {
  const JudgedMatch duel = strafing_duel(15);
  std::size_t disputes = 0;
  for (const Verdict& verdict : duel.verdicts) {
    EXPECT_FALSE(verdict.view_ms || verdict.time_error_ms);
    if (!verdict.disputed()) continue;
    ++disputes;
    EXPECT_EQ(verdict.cause, Cause::rewind_time);
    EXPECT_NE(verdict.explanation.find("or more; log `view_ms`"), std::string::npos) << verdict.explanation;
  }
  EXPECT_GT(disputes, 20U);
}

TEST(TwoLogs, AVerdictThatCannotTellTheServersTimeStatesNoErrorInIt) {
  const JudgedMatch duel = strafing_duel(45, false);
  const std::vector<Inference>& inferences = duel.verdicts.back().theory->inferences;
  ASSERT_TRUE(!inferences.empty() && !inferences.front().rivals.empty());
  for (const std::string& pattern : verdict_on_match(duel.verdicts, duel.recording().header()).patterns)
    EXPECT_FALSE(pattern.starts_with("The time error") || pattern.starts_with("The server")) << pattern;
}

TEST(TwoLogs, FiresThatTheServerKnowsByAnotherNameAreNotCalledLost) {
  for (const auto& [from, to, names] :
       {std::tuple{R"("shooter":1)", R"("shooter":"1")",
                   R"(shooter "1" and key 105, and the server shooter 1 and)"},
        {R"("key":(\d+),"shooter)", R"("key":"$1","shooter)",
         R"(key "105", and the server shooter 1 and key 105)"},
        {R"("key":(\d+),"shooter)", R"("key":9$1,"shooter)",
         "key 9105, and the server shooter 1 and key 105"}}) {
    const std::regex pattern(from);
    const JudgedMatch duel = strafing_duel(
        45, true, [&, with = to](const std::string& log) { return std::regex_replace(log, pattern, with); });
    for (const Verdict& verdict : duel.verdicts) EXPECT_EQ(verdict.outcome, Outcome::unknown);
    const MatchVerdict verdict = verdict_on_match(duel.verdicts, duel.recording().header());
    EXPECT_TRUE(has(verdict.headline, "No verdict. The server has another name for 54 attacks"))
        << verdict.headline;
    EXPECT_TRUE(has(verdict.headline, names)) << verdict.headline;
    EXPECT_EQ(verdict.headline, "No verdict." + verdict.left_out);
    EXPECT_TRUE(verdict.faults.empty());
  }
}

TEST(TwoLogs, AShooterThatNeitherLogHasDidNotLeave) {
  const JudgedMatch duel = strafing_duel(45, true, [](const std::string& log) {
    return std::regex_replace(log, std::regex(R"("shooter":1,"origin":\[0,0\])"),
                              R"("shooter":9,"origin":[2,2])");
  });
  EXPECT_EQ(duel.summary().total.known(), 0U);
  EXPECT_TRUE(has(duel.verdicts.front().explanation + duel.verdicts[1].explanation,
                  "neither log has its shooter, body 9"));
}

TEST(TwoLogs, AClientsLogThatNamesNoPeerDoesNotShowThatItsShotsNeverArrived) {
  const Scratch folder;
  GameLog log(50);
  log.spawn(0, "1").spawn(0, "2").frame(0, "[1,0,0,0],[2,10,0,0]");
  log.add(100, "fire", R"("key":1,"shooter":1,"origin":[0,0],"direction":[1,0],"range":50)").frame(500);
  const JudgedMatch lone{Joined(folder.put("game.jsonl", log.text()))};
  ASSERT_EQ(lone.verdicts.size(), 1U);
  EXPECT_EQ(lone.verdicts[0].outcome, Outcome::unknown);
}

TEST(TwoLogs, AShotAtATargetThatHasJustLeftStillGetsItsViewTime) {
  const Scratch folder;
  GameLog server(50, R"("peer":{"name":"server","role":"server"})");
  GameLog red(50, R"("peer":{"name":"red","role":"client"})");
  const std::string ray = R"("key":1,"shooter":1,"origin":[0,0],"direction":[10,18],"range":50)";
  for (GameLog* log : {&server, &red}) log->spawn(0, "1").spawn(0, "2");
  for (long tick = 0; tick < 200; ++tick) {
    if (tick == 100) server.despawn(tick, "2");
    server.frame(tick, tick < 100 ? fmt::format("[2,10,{},0]", 0.2 * static_cast<double>(tick)) : "");
    if (tick == 110) red.despawn(tick, "2");
    red.frame(tick, tick < 110 ? fmt::format("[2,10,{},0]", 0.2 * static_cast<double>(tick - 10)) : "");
    if (tick == 100) red.add(tick, "fire", ray);
    if (tick == 102) server.add(tick, "shot", ray + R"(,"server":{"hit":null,"used_tick":101})");
  }
  folder.put("server.jsonl", server.text());
  folder.put("red.jsonl", red.text());
  const JudgedMatch duel{Joined(folder.path())};
  ASSERT_EQ(duel.verdicts.size(), 1U);
  EXPECT_NEAR(duel.verdicts[0].view_ms.value_or(NAN), 1800, 0.5);
  EXPECT_EQ(duel.verdicts[0].cause, Cause::rewind_time);
}

TEST(TwoLogs, AClientThatReconnectsWithTheSameKeysIsPairedWithItsOwnConnection) {
  for (const long began : {0L, 600L}) {
    const Scratch folder;
    GameLog server(50, R"("peer":{"name":"server","role":"server"})");
    GameLog red(50, R"("peer":{"name":"red","role":"client"})");
    for (long tick = 0; tick < 1100; ++tick) {
      server.frame(tick);
      const long own = tick % 600;
      if (own >= 500) continue;
      server.add(tick, "send", fmt::format(R"("to":"red","kind":"s","key":{})", tick));
      if (own >= 2) server.add(tick, "receive", fmt::format(R"("from":"red","kind":"i","key":{})", own - 2));
      if (tick - own != began) continue;
      red.frame(own).add(own, "send", fmt::format(R"("to":"server","kind":"i","key":{})", own));
      if (own >= 2) red.add(own, "receive", fmt::format(R"("from":"server","kind":"s","key":{})", tick - 2));
    }
    folder.put("server.jsonl", server.text());
    folder.put("red.jsonl", red.text());
    const Joined match(folder.path());
    EXPECT_EQ(match.warnings, "");
    EXPECT_NEAR(match.peers.at(1).link.offset_ms.value_or(NAN), static_cast<double>(began) * 20, 1);
    EXPECT_NEAR(match.peers.at(1).link.rtt_ms.value_or(NAN), 80, 1);
  }
}

}  // namespace
}  // namespace tickscope::test
