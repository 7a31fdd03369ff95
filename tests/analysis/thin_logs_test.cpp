// Logs that leave out what would settle a dispute. Those in tests/data/field each rebuild a public bug
// report.
#include <gtest/gtest.h>

#include "tests/analysis/capture.h"
#include "tests/support/judged_match.h"

namespace tickscope::test {
namespace {

JudgedMatch field_case(const std::string& name) {
  return JudgedMatch(Joined(data_path("field/" + name + ".jsonl")));
}

std::vector<Verdict> disputes_in(const std::string& name) {
  std::vector<Verdict> verdicts = field_case(name).verdicts;
  std::erase_if(verdicts, [](const Verdict& verdict) { return !verdict.disputed(); });
  return verdicts;
}

std::vector<Verdict> verdicts_on(const Capture& capture, const std::optional<Policy>& policy = {}) {
  const Recording recording = capture.open();
  Progress progress;
  return judge_all(recording, Notes::of(recording).shots, policy, progress);
}

TEST(ThinLogs, ATimeThatIsRoundedIsNotClamped) {
  const JudgedMatch judged = field_case("view-on-a-whole-tick");
  ASSERT_EQ(judged.verdicts.size(), 24U);
  for (const Verdict& verdict : judged.verdicts) EXPECT_FALSE(verdict.rewind.clamped());
}

TEST(ThinLogs, PosesOfThePreviousTickShowAHistoryThatIsAFrameOff) {
  const std::vector<Verdict> disputes = disputes_in("history-one-frame-off");
  ASSERT_EQ(disputes.size(), 6U);
  for (const Verdict& verdict : disputes) {
    EXPECT_EQ(verdict.cause, Cause::rewind_time);
    EXPECT_NEAR(verdict.logged_ms.value() - verdict.rewind.used_ms, 1000.0 / 60, 0.01);
    EXPECT_EQ(verdict.inferred, std::vector<std::string>{"tested_ms"});
  }
}

TEST(ThinLogs, ACrouchSinceThenGivesTheServersResult) {
  const Verdict verdict = disputes_in("crouch-not-logged").at(0);
  EXPECT_EQ(verdict.cause, Cause::shape);
  EXPECT_EQ(verdict.inferred, std::vector<std::string>{"server.shapes"});
}

TEST(ThinLogs, AskForTheClientsDirectionWhereTheTargetStoodStill) {
  const std::vector<Verdict> disputes = disputes_in("client-ray-not-logged");
  ASSERT_EQ(disputes.size(), 3U);
  for (const Verdict& verdict : disputes) {
    EXPECT_EQ(verdict.cause, Cause::unexplained);
    EXPECT_TRUE(has(verdict.explanation, "Log client.direction"));
    EXPECT_FALSE(has(verdict.explanation, "poses"));
  }
}

TEST(ThinLogs, TheClientsOwnRangeAndWidthCount) {
  EXPECT_EQ(disputes_in("client-ray-longer").at(0).cause, Cause::ray);
  const Verdict wide =
      Capture().spawn(0, 2, "blue", 10, 0.5).verdict(R"("client":{"hit":2,"width":1},"server":{"hit":null})");
  EXPECT_EQ(wide.cause, Cause::ray);
  EXPECT_TRUE(has(wide.explanation, "where the shooter's was 1 m")) << wide.explanation;
}

TEST(ThinLogs, AHeadInsideTheBodyShowsThatTheClientRanksIt) {
  const JudgedMatch judged = field_case("head-inside-body");
  EXPECT_EQ(judged.verdicts.at(4).cause, Cause::shape);
  EXPECT_TRUE(has(judged.verdicts[4].explanation, "The client ranks the head above the body"));
  Progress progress;
  const auto agreement_under = [&](const Policy& policy) {
    return summarize(judge_all(judged.recording(), judged.shots, policy, progress), {}).total.agreement();
  };
  EXPECT_EQ(agreement_under({}), 0);
  EXPECT_EQ(agreement_under({.parts = {"head"}}), 1);
}

TEST(ThinLogs, AHeadBehindTheBodyShowsARankingOnlyOverSeveralShots) {
  Capture capture = Capture().spawn(
      0, 2, "blue", 10, 0,
      R"("kind":"dynamic","shapes":[{"box":[0.6,1],"part":"body"},{"circle":0.2,"center":[0.4,0],"part":"head"}])");
  const std::string sides = R"("client":{"hit":2,"part":"head"},"server":{"hit":2,"part":"body"})";
  EXPECT_EQ(capture.verdict(sides).cause, Cause::unexplained);
  for (int i = 0; i < 3; ++i) capture.shot(sides);
  EXPECT_EQ(verdicts_on(capture).at(0).cause, Cause::shape);
}

TEST(ThinLogs, AKillsDespawnInTheShotsOwnTickIsNoFaultOfTheQuery) {
  EXPECT_EQ(disputes_in("victim-gone-that-tick").at(0).cause, Cause::client_path);
}

TEST(ThinLogs, TwoBodiesOfOneNameAreToldApart) {
  const Verdict verdict = disputes_in("two-of-one-name").at(0);
  EXPECT_TRUE(has(verdict.explanation, "The shooter hit bat (id 3), but the server hit bat (id 2)."));
  EXPECT_EQ(verdict.hit_name, "bat");
}

/// Blue crosses the ray once a second, at 800 ms past it. One shot is aimed at the past, and one at the
/// present.
Capture shots_at_a_runner(const std::string& server_fields) {
  Capture capture = Capture().spawn(0, 2, "blue", 10, 0);
  for (int tick = 0; tick <= 700; ++tick)
    capture.put(tick, 2, 10, 2 * std::sin((tick - 80) * std::numbers::pi / 100));
  for (int tick = 80; tick < 680; tick += 100) {
    capture.shot(fmt::format(R"("client":{{"hit":null}},"server":{{"hit":2{}}})", server_fields), tick);
    capture.shot(fmt::format(R"("client":{{"hit":2}},"server":{{"hit":null{}}})", server_fields), tick + 20);
  }
  return capture;
}

TEST(ThinLogs, WhereTwoHypothesesFitBothAreNamedWithTheFieldToLog) {
  const std::vector<Verdict> verdicts = verdicts_on(shots_at_a_runner(""));
  ASSERT_EQ(verdicts.size(), 12U);
  for (const Verdict& verdict : verdicts) {
    EXPECT_EQ(verdict.cause, Cause::unexplained);
    EXPECT_TRUE(has(verdict.explanation,
                    "the server does not rewind at all, or it does not rewind blue. Log server.used_ms"))
        << verdict.explanation;
  }
}

/// The largest fault of eight such shots.
MatchFault fault_of(Capture capture, const std::string& sides) {
  for (int i = 0; i < 8; ++i) capture.shot(sides);
  return verdict_on_match(verdicts_on(capture), {}).faults.at(0);
}

TEST(ThinLogs, ShotsThroughAWallAreNamedAsThat) {
  const Capture walled = Capture()
                             .spawn(0, 2, "blue", 10, 0)
                             .spawn(0, 3, "wall", 5, 0, R"("kind":"static","shapes":[{"box":[1,4]}])");
  const MatchFault fault = fault_of(walled, R"("client":{"hit":3},"server":{"hit":2,"used_ms":800})");
  EXPECT_EQ(fault.cause, Cause::server_query);
  EXPECT_EQ(fault.what, "The server's attacks go through walls.");
}

TEST(ThinLogs, MissesOfOnlyTheEdgeAreNotBlamedOnTheQuery) {
  const std::string sides = R"("client":{"hit":2},"server":{"hit":null,"used_ms":800})";
  EXPECT_NE(fault_of(Capture().spawn(0, 2, "blue", 10, 0.17), sides).cause, Cause::server_query);
  EXPECT_EQ(fault_of(Capture().spawn(0, 2, "blue", 10, 0), sides).cause, Cause::server_query);
}

TEST(ThinLogs, AnglesThatAreNotRewoundAreFound) {
  Capture turning = Capture().spawn(0, 2, "blue", 10, 0.8, R"("kind":"dynamic","shapes":[{"box":[0.2,4]}])");
  turning.add(90, "frame", R"("bodies":[[2,10,0.8,1.57]])");
  const MatchFault fault = fault_of(turning, R"("client":{"hit":2},"server":{"hit":null,"used_ms":800})");
  EXPECT_TRUE(has(fault.what + fault.change, "server.poses") || has(fault.what, "angles")) << fault.what;
  EXPECT_NE(fault.cause, Cause::server_query);
}

TEST(Wording, ABodyHitThatCountedAsAHeadHitDoesNotReadAsADenial) {
  const Verdict verdict =
      Capture()
          .spawn(
              0, 2, "blue", 10, 0,
              R"("kind":"dynamic","shapes":[{"box":[0.4,0.4],"center":[0,-0.4],"part":"body"},{"circle":0.2,"part":"head"}])")
          .verdict(R"("client":{"hit":2,"part":"body","origin":[0,-0.4]},"server":{"hit":2,"part":"head"})");
  EXPECT_EQ(verdict.outcome, Outcome::denied);
  EXPECT_STREQ(verdict.result_text(), "other part");
  EXPECT_TRUE(verdict.explanation.starts_with("The hit on blue counted, and for more"))
      << verdict.explanation;
  EXPECT_FALSE(has(verdict.explanation, "missed")) << verdict.explanation;
}

}  // namespace
}  // namespace tickscope::test
