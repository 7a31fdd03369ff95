#include "engine/analysis/shots/summary.h"

#include <gtest/gtest.h>

#include "engine/analysis/shots/review/faults.h"
#include "engine/analysis/shots/tuning.h"
#include "tests/analysis/capture.h"
#include "tests/support/text.h"

namespace tickscope::test {
namespace {

ShotSummary summary_of(const Capture& capture) {
  const Recording recording = capture.open();
  Progress progress;
  return summarize(judge_all(recording, Notes::of(recording).shots, {}, progress), recording.header());
}

std::string time_rule_in(const Capture& capture) {
  const Recording recording = capture.open();
  Progress progress;
  const std::vector<Verdict> verdicts = judge_all(recording, Notes::of(recording).shots, {}, progress);
  VerdictList list;
  for (const Verdict& verdict : verdicts) list.push_back(&verdict);
  const std::vector<TimeRule> rules = time_rules_of(list, recording.header());
  return rules.empty() ? "" : sentence_of(rules[0]);
}

Tuning tuning_of(const Recording& recording) {
  Progress progress;
  return tune(recording, Notes::of(recording).shots, progress);
}

TEST(Summary, CountsByPlayerCauseAndBin) {
  const ShotSummary summary =
      summary_of(ten_shots([](double rtt_ms) { return rtt_ms > 200 ? 60 : 0; }).shot(""));
  EXPECT_EQ(summary.total.shots, 11U);
  EXPECT_EQ(summary.total.agreement(), 0.7);
  ASSERT_EQ(summary.players.size(), 1U);
  EXPECT_EQ(summary.players[0].name, "red");
  EXPECT_NEAR(summary.players[0].mean_rtt_ms, 1800 / 11.0, 1e-9);
  EXPECT_EQ(summary.causes, (decltype(summary.causes){{Cause::rewind_time, 3}}));
  EXPECT_EQ(summary.time_errors.front().from_ms, -summary.time_errors.front().to_ms);
  EXPECT_EQ(summary.time_errors.front().tally.agreed, 7U);
  EXPECT_EQ(summary.time_errors.back().tally.denied, 3U);
  for (const auto& bin : summary.latencies) EXPECT_EQ(bin.tally.agreement(), bin.from_ms > 200 ? 0 : 1);
  EXPECT_EQ(summary.verdict.faults.at(0).what, "The server rewinds to another moment than the shooter drew.");
}

TEST(Summary, NamesASystematicError) {
  const auto named = [](const std::function<double(double)>& error_ms) {
    return time_rule_in(ten_shots(error_ms));
  };
  EXPECT_EQ(named([](double) { return 0; }), "");
  EXPECT_EQ(named([](double) { return 10; }), "The server is always one tick late.");
  EXPECT_EQ(named([](double) { return -25; }), "The server is always 25 ms early.");
  EXPECT_EQ(named([](double rtt_ms) { return rtt_ms == 80 ? 0 : 20; }),
            "The server is almost always 2 ticks late.");
  EXPECT_EQ(named([](double rtt_ms) { return rtt_ms / 2; }),
            "The server always rewinds half the round trip too little.");
  EXPECT_EQ(named([](double) { return 100; }),
            "The server always leaves the interpolation delay out of its rewind.");

  EXPECT_EQ(named([](double rtt_ms) { return rtt_ms / 2 + std::fmod(rtt_ms, 7); }),
            "The server rewinds half the round trip too little, give or take a tick.");
  EXPECT_EQ(named([](double rtt_ms) { return std::max(0.0, rtt_ms - 130); }),
            "The server rewinds by no more than 230 ms.");

  Capture with_host = ten_shots([](double rtt_ms) { return rtt_ms / 2; });
  for (int i = 0; i < 5; ++i) with_host.shot(R"("view_ms":900)", 100, 0);
  EXPECT_EQ(time_rule_in(with_host), "The server always rewinds half the round trip too little.");

  Capture snapped = crossing();
  for (int i = 1; i < 10; ++i)
    snapped.shot(fmt::format(R"("view_ms":{},"server":{{"hit":2,"used_ms":800}})", 800 + i));
  EXPECT_TRUE(has(time_rule_in(snapped), "always rewinds to a whole tick"));
}

TEST(Summary, CallsAMatchCleanOnlyIfItsTimeIsRightToo) {
  const MatchVerdict right = summary_of(ten_shots([](double) { return 0; })).verdict;
  EXPECT_TRUE(right.clean);
  EXPECT_EQ(right.headline, "The match is clean: the server agreed with the shooters on all 10 shots.");
  const MatchVerdict late = summary_of(ten_shots([](double) { return 10; })).verdict;
  EXPECT_FALSE(late.clean);
  EXPECT_EQ(late.headline, "No shot is disputed, but that is luck: the server is always one tick late.");
  EXPECT_FALSE(summary_of(crossing().shot("")).verdict.clean);
}

TEST(Summary, SplitsByWhatSeparatesTheDisputes) {
  std::vector<Verdict> verdicts(60);
  for (std::size_t i = 0; i < verdicts.size(); ++i) {
    verdicts[i] = {.shooter_name = i % 2 == 0 ? "red" : "blue",
                   .rtt_ms = i % 3 == 0 ? 180.0 : 40.0,
                   .outcome = i % 3 == 0 ? Outcome::gifted : Outcome::agreed,
                   .cause = i % 3 == 0 ? Cause::client_path : Cause::none,
                   .target_name = i % 6 == 0 ? "bat" : "rat"};
  }
  EXPECT_EQ(verdict_on_match(verdicts, {}).patterns,
            (std::vector<std::string>{
                "By target: of the shots at bat, 10 of 10 (100%) are disputed, against 10 of 50 (20%) of the "
                "others.",
                "By ping: of the shots at a round trip of 180 ms or more, 20 of 20 (100%) are disputed, "
                "against 0 of 40 (0%) of the others.",
                "The errors all favour the shooter: 20 hits were gifted, and none was denied."}));
}

TEST(Summary, KeepsFewBinsForAbsurdTimes) {
  const ShotSummary summary = summary_of(crossing().shot(R"("view_ms":-1e14)").shot(R"("view_ms":1e14)"));
  EXPECT_LE(summary.time_errors.size(), 14U);
  EXPECT_EQ(summary.time_errors.front().tally.shots + summary.time_errors.back().tally.shots, 2U);
  EXPECT_EQ(percent_text(0.99999), "99.9%");
}

TEST(Tune, RecommendsThePlainestOfTheBest) {
  const Tuning tuning = tuning_of(
      ten_shots([](double rtt_ms) { return rtt_ms / 2; }, R"("policy":{"time":"half-rtt"})").open());
  EXPECT_EQ(tuning.current.agreement, 0);
  EXPECT_EQ(tuning.trials.front().agreement, 1);
  EXPECT_EQ(tuning.trials.front().policy, Policy{});
  EXPECT_TRUE(std::ranges::is_sorted(tuning.trials, std::greater(), &Trial::agreement));
  EXPECT_TRUE(tuning.advice.starts_with("Use --time view --max-rewind-ms 500:")) << tuning.advice;
  EXPECT_EQ(highlights_of(tuning).front().policy, Policy{});
}

TEST(Tune, FindsAnOffsetThatIsReallyNeeded) {
  const Tuning tuning =
      tuning_of(Capture().spawn(0, 2, "blue", 10, 0).walk(2, 10, 75).shot(R"("client":{"hit":2})").open());
  EXPECT_EQ(tuning.trials.front().agreement, 1);
  EXPECT_LT(tuning.trials.front().policy.offset_ms, 0);
}

TEST(Tune, ScoresEachPolicyAsJudgingWouldAndSkipsShotsWithNoClient) {
  const Recording recording =
      ten_shots([](double) { return 0; })
          .spawn(0, 3, "wall", 9.5, 2.5, R"("kind":"static","shapes":[{"box":[0.5,2]}])")
          .shot("")
          .open();
  const Tuning tuning = tuning_of(recording);
  const std::vector<Shot> shots = Notes::of(recording).shots;
  EXPECT_GT(tuning.current.behind_cover, 0);
  for (std::size_t i = 0; i < tuning.trials.size(); i += 23) {
    Tally tally;
    for (const Shot& shot : shots) {
      if (shot.client) tally.add(judge(recording, shot, tuning.trials[i].policy));
    }
    EXPECT_EQ(tally.agreement(), tuning.trials[i].agreement);
    EXPECT_EQ(static_cast<double>(tally.behind_cover) / 10, tuning.trials[i].behind_cover);
  }
  EXPECT_TRUE(tuning_of(crossing().shot("").open()).trials.empty());
}

TEST(Tune, NamesFlagsThatUndoTheRecordingsOwnPolicy) {
  EXPECT_EQ(policy_flags({}, {.history_ms = 300, .offset_ms = 5}),
            "--time view --max-rewind-ms 500 --history-ms 1000 --offset-ms 0");
}

TEST(Summary, RoundTripsThatDifferOnlyByRoundingShareABin) {
  const std::vector<Verdict> verdicts{{.rtt_ms = 200}, {.rtt_ms = 199.99999999999997}};
  EXPECT_EQ(summarize(verdicts, {}).latencies.size(), 1U);
}

TEST(Summary, PlayersWhoHadTheSameIdInTurnAreCountedApart) {
  const ShotSummary summary = summary_of(
      Capture().shot("", 30).add(40, "despawn", R"("id":1)").spawn(40, 1, "rose", 0, 0).shot("").shot(""));
  ASSERT_EQ(summary.players.size(), 2U);
  EXPECT_EQ(summary.players[0].name, "red");
  EXPECT_EQ(summary.players[0].tally.shots, 1U);
  EXPECT_EQ(summary.players[1].name, "rose");
  EXPECT_EQ(summary.players[1].tally.shots, 2U);
}

}  // namespace
}  // namespace tickscope::test
