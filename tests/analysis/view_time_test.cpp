// A duel, in which the one other body passes the same places again and again.
#include <gtest/gtest.h>

#include "engine/analysis/shots/inference/theory.h"
#include "engine/analysis/shots/review/match_verdict.h"
#include "tests/support/game_log.h"
#include "tests/support/judged_match.h"

namespace tickscope::test {
namespace {

/// At 50 Hz. A message takes 2 ticks, and red draws 10 ticks behind the server, which rewinds by 4 from a
/// shot's arrival. Blue turns back every `turn` ticks.
JudgedMatch strafing_duel(long turn, bool logs_used_time = true) {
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
  folder.put("red.jsonl", red.text());
  return JudgedMatch(Joined(folder.path()));
}

TEST(ViewTime, TheShootersEarlierFramesTellOnWhichWayItDrewATargetThatTurnedBack) {
  const JudgedMatch duel = strafing_duel(45);
  ASSERT_EQ(duel.verdicts.size(), 54U);
  for (const Verdict& verdict : duel.verdicts) {
    EXPECT_NEAR(verdict.time_error_ms.value_or(NAN), 160, 0.5) << verdict.explanation;
    EXPECT_EQ(verdict.cause, verdict.disputed() ? Cause::rewind_time : Cause::none);
  }
}

TEST(ViewTime, WhereSeveralTimesFitTheRewindIsBlamedByALeastErrorAndTheClientIsNot) {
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

TEST(ViewTime, AVerdictThatCannotTellTheServersTimeStatesNoErrorInIt) {
  const JudgedMatch duel = strafing_duel(45, false);
  const std::vector<Inference>& inferences = duel.verdicts.back().theory->inferences;
  ASSERT_TRUE(!inferences.empty() && !inferences.front().rivals.empty());
  for (const std::string& pattern : verdict_on_match(duel.verdicts, duel.recording().header()).patterns)
    EXPECT_FALSE(pattern.starts_with("The time error") || pattern.starts_with("The server")) << pattern;
}

}  // namespace
}  // namespace tickscope::test
