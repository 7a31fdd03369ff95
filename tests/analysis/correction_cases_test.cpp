// Corrections in logs of a few inputs, for what is easy to blame on the wrong cause.
#include <gtest/gtest.h>

#include "engine/analysis/prediction/corrections.h"
#include "tests/support/game_log.h"
#include "tests/support/joined.h"
#include "tests/support/text.h"

namespace tickscope::test {
namespace {

/// One side's log. Each record takes a tick of its own, but for replays. The player is body 1, and a wall
/// stands to its right from x = 10.5.
class SideLog {
 public:
  SideLog(const char* name, const char* role)
      : log_(10, fmt::format(R"("peer":{{"name":"{}","role":"{}"}})", name, role)) {
    log_.spawn(0, "1", R"("name":"red","kind":"dynamic","shapes":[{"circle":0.5}])");
    log_.spawn(0, "2", R"("name":"the gate","kind":"static","position":[12.5,0],"shapes":[{"box":[4,100]}])")
        .frame(0);
  }

  /// A state is x and then any other members. A seq of -1 is null.
  SideLog& step(int seq, const std::string& state, const std::string& members = R"("input":1)") {
    return add(++tick_, "step", seq, state, members);
  }
  SideLog& replay(int seq, const std::string& state, const std::string& members = R"("input":1)") {
    return add(tick_, "step", seq, state, members + R"(,"replay":true)");
  }
  SideLog& correct(int seq, const std::string& state) {
    return add(++tick_, "correct", seq, state, R"("note":0)");
  }
  SideLog& set(const std::string& state) { return add(++tick_, "override", -1, state, R"("why":"trap")"); }
  /// Steps that each leave x at their seq.
  SideLog& walk(int first, int last, const std::string& members = R"("input":1)") {
    for (int seq = first; seq <= last; ++seq) step(seq, std::to_string(seq), members);
    return *this;
  }
  GameLog& log() { return log_; }
  long tick() const { return tick_; }
  std::string text() const {
    GameLog whole = log_;
    for (long tick = tick_; tick <= 100; ++tick) whole.frame(tick, "[1,0,0,0]");
    return whole.text();
  }

 private:
  SideLog& add(long tick, const char* type, int seq, const std::string& state, const std::string& members) {
    log_.frame(tick, "[1,0,0,0]")
        .add(tick, type,
             fmt::format(R"("id":1,"seq":{},"state":{{"y":0,"x":{}}},{})",
                         seq < 0 ? "null" : std::to_string(seq), state, members));
    return *this;
  }

  GameLog log_;
  long tick_ = 0;
};

class CorrectionCases : public testing::Test {
 protected:
  /// Such as "override 4, replay 6".
  std::string found(double tolerance = 0.001) {
    const Scratch folder;
    folder.put("server.jsonl", server.text());
    folder.put("red.jsonl", client.text());
    Progress progress;
    report = find_corrections(Joined(folder.path()), {tolerance}, progress);
    std::string text;
    for (const Misprediction& each : report.mispredictions)
      text += fmt::format("{}{} {}", text.empty() ? "" : ", ", name_of(each.cause()), each.seq);
    return text;
  }
  void expect_said(const std::string& part) const {
    ASSERT_FALSE(report.mispredictions.empty());
    const std::string& text = report.mispredictions.back().explanation;
    EXPECT_NE(text.find(part), std::string::npos) << text;
  }

  SideLog client{"red", "client"};
  SideLog server{"server", "server"};
  CorrectionReport report;
};

TEST_F(CorrectionCases, AWrongReplayHasTheLargestSnapOfTheReplaysThatRepeatIt) {
  server.walk(1, 10).step(11, "10").step(12, "10").step(13, "10").step(14, "10");
  client.walk(1, 10).step(11, "10").correct(9, "9").replay(10, "10").replay(11, "11");
  client.step(12, "10").step(13, "10").correct(10, "10").replay(11, "11").replay(12, "12").replay(13, "13");
  client.step(14, "10").correct(13, "10").replay(14, "11");
  EXPECT_EQ(found(), "replay 11, replay 14");
  EXPECT_EQ(report.mispredictions.at(0).distance(), 3);
  expect_said("1 m at input 14. Its replay of that input went into the gate");
}

TEST_F(CorrectionCases, TheSnapIsFromBeforeTheCorrectionToAfterItsReplay) {
  server.walk(1, 2).step(4, "3").step(5, "4");
  client.walk(1, 5).correct(2, "2").replay(3, "3").replay(4, "4").replay(5, "5").correct(4, "3").replay(5,
                                                                                                        "4");
  EXPECT_EQ(found(), "input_lost 3");
  expect_said(
      "red was pulled back 1 m at input 3. The server never applied that input, and went on with input 4.");
  EXPECT_EQ(report.mispredictions[0].difference.client, FieldValue(3.0));
  EXPECT_EQ(report.mispredictions[0].difference.server, FieldValue(2.0));
}

TEST_F(CorrectionCases, InputsLostInARowAreOneRow) {
  server.walk(1, 2).step(6, "3");
  client.walk(1, 6);
  EXPECT_EQ(found(), "input_lost 3");
  expect_said("never applied 3 inputs");
}

TEST_F(CorrectionCases, ALostInputThatChangedNothingOrWasGuessedIsNoRow) {
  server.step(1, "1").step(3, "2").step(-1, "3").step(5, "4");
  client.step(1, "1").step(2, "1").step(3, "2").step(4, "3").step(5, "4");
  EXPECT_EQ(found(), "");
}

TEST_F(CorrectionCases, InputsOnTheirWayAtTheEndAreNotLost) {
  server.walk(1, 3);
  client.walk(1, 5);
  EXPECT_EQ(found(), "");
}

TEST_F(CorrectionCases, StepsOfAnIdlePlayerAreNotBlamedForAnOverride) {
  server.walk(1, 2).step(-1, "2").set("7").step(-1, "7").step(3, "8");
  client.walk(1, 3);
  EXPECT_EQ(found(), "override 3");
  expect_said("moved it 5 m (trap)");
}

TEST_F(CorrectionCases, AnOverrideThatTheClientHadHeardOfIsNotBlamed) {
  server.walk(1, 2).set("7").step(3, "9");
  client.walk(1, 2).correct(2, "7").step(3, "8");
  EXPECT_EQ(found(), "rules 3");
}

TEST_F(CorrectionCases, AnInputThatAlwaysDiffersHarmlesslyDoesNotHideAnOverride) {
  server.walk(1, 4).set("7").step(5, "8");
  client.walk(1, 5, R"("input":[1,"extra"])");
  EXPECT_EQ(found(), "override 5");
}

TEST_F(CorrectionCases, InputsAreComparedAsNumbersWhateverTheirKeysOrder) {
  server.walk(1, 2).step(3, "5", R"("input":{"b":[0.10000000149,true],"a":"1.5"})");
  client.walk(1, 2).step(3, "3", R"("input":{"a":"1.5","b":[1e-1,1]})");
  EXPECT_EQ(found(), "rules 3");
}

TEST_F(CorrectionCases, DigitsInsideTextAreNotNumbers) {
  server.walk(1, 2).step(3, "5", R"("input":"\"1.0001")");
  client.walk(1, 2).step(3, "3", R"("input":"\"1.0002")");
  EXPECT_EQ(found(), "input_differs 3");
}

TEST_F(CorrectionCases, RulesNameTheFieldsThatDifferAndWhatWasNotLogged) {
  server.log().set(0, "1", R"("speed":3,"hat":"tall")").set(0, "", R"("ice":true)");
  client.log().set(0, "1", R"("speed":1,"hat":"tall")").set(0, "", R"("ice":false)");
  server.walk(1, 2).step(3, "5");
  client.walk(1, 3);
  EXPECT_EQ(found(), "rules 3");
  expect_said(
      "`speed` is 1 on the client and 3 on the server and `ice` is false on the client and true on the "
      "server.");
  expect_said("(log `contacts`)");
  expect_said("(log `dt_ms`)");
}

TEST_F(CorrectionCases, AWallThatBothSidesHaveIsNoContact) {
  server.walk(9, 10).step(11, "10");
  server.log().frame(server.tick(), "", R"("contacts":[[1,2,10.5,0,1,0]])");
  client.walk(9, 11);
  EXPECT_EQ(found(), "rules 11");
  expect_said("The client went into the gate");
}

TEST_F(CorrectionCases, AReplayThatIgnoresAWallIsKnownEvenFromAnotherState) {
  server.walk(1, 2).set("9").step(3, "10").step(4, "10");
  client.walk(1, 4).correct(3, "10").replay(4, "11");
  EXPECT_EQ(found(), "override 3, replay 4");
  expect_said("went into the gate, at which the server stopped");
}

TEST_F(CorrectionCases, AReplayIsNotBlamedForRulesThatFirstPassesShowToo) {
  server.walk(1, 2).step(3, "3.5").step(4, "5");
  client.walk(1, 4).correct(3, "3.5").replay(4, "4.5");
  EXPECT_EQ(found(), "rules 3, rules 4");
}

TEST_F(CorrectionCases, AReplayMayStepTheAcknowledgedInputOrLeaveOutItsLast) {
  server.walk(1, 8);
  client.walk(1, 3).correct(2, "2").replay(2, "3").replay(3, "4").step(4, "5").step(5, "6").step(6, "7");
  client.correct(4, "4").replay(5, "5").step(7, "6");
  EXPECT_EQ(found(), "replay 2, replay 6");
}

TEST_F(CorrectionCases, AClientThatNeverReplaysIsToldSo) {
  server.walk(1, 5);
  client.walk(1, 4).correct(2, "2").step(5, "3");
  EXPECT_EQ(found(), "replay 3");
  expect_said("did not replay 2 inputs");
}

TEST_F(CorrectionCases, ReplaysThatDoNotSaySoAreRecognised) {
  server.walk(1, 4);
  client.walk(1, 3).correct(1, "1");
  for (const char* seq : {"2", "3"})
    client.log().add(client.tick(), "step",
                     fmt::format(R"("id":1,"seq":{0},"state":{{"x":{0},"y":0}})", seq));
  client.walk(4, 4);
  EXPECT_EQ(found(), "");
  ASSERT_EQ(report.unchecked.size(), 1U);
  EXPECT_NE(report.unchecked[0].find("2 of its steps"), std::string::npos);
}

TEST_F(CorrectionCases, ACorrectionMayNameASeqBetweenTwoInputs) {
  server.step(10, "1").step(20, "2").step(30, "3");
  client.step(10, "1").step(20, "2").correct(15, "1").replay(20, "2").step(30, "3").correct(25, "1");
  EXPECT_EQ(found(), "wrong_ack 25");
}

TEST_F(CorrectionCases, ACorrectionBeforeAnyInputIsHeldAgainstTheFirstState) {
  server.set("0").walk(1, 3);
  client.walk(1, 2).correct(0, "1");
  EXPECT_EQ(found(), "wrong_ack 0");
}

TEST_F(CorrectionCases, ACrateThatBothSidesHaveInOnePlaceIsNamedButIsNoContact) {
  for (SideLog* side : {&client, &server})
    side->log().spawn(0, "3",
                      R"("name":"the crate","kind":"dynamic","position":[4,0],"shapes":[{"box":[1,1]}])");
  server.walk(1, 2).step(3, "3.2");
  server.log().frame(server.tick(), "", R"("contacts":[[1,3,3.5,0,1,0]])");
  client.walk(1, 3);
  EXPECT_EQ(found(), "rules 3");
  expect_said("It touched the crate, which both sides had in the same place");
}

TEST_F(CorrectionCases, BothSidesMayTakeTwoStepsForAnInput) {
  for (SideLog* side : {&client, &server}) side->step(1, "1").step(1, "2").step(2, "3");
  server.step(2, "4");
  client.step(2, "4.5");
  EXPECT_EQ(found(), "rules 2");
}

TEST_F(CorrectionCases, ARoundedBodyAtRestIsStillRounding) {
  server.step(1, "1.3").step(2, "1.3");
  client.step(1, "1.3").correct(1, "1").step(2, "1").correct(2, "1");
  EXPECT_EQ(found(), "rounding 1, rounding 2");
}

TEST_F(CorrectionCases, FarFromTheOriginAFloatIsRounding) {
  server.step(1, "1000000.0312");
  client.step(1, "1000000.0312").correct(1, "1000000");
  EXPECT_EQ(found(), "rounding 1");
  expect_said("32-bit floats");
}

TEST_F(CorrectionCases, AVelocityThatIsResetIsNotRounding) {
  server.step(1, R"(1,"v":0.7)");
  client.step(1, R"(1,"v":0.7)").correct(1, R"(1,"v":0)");
  EXPECT_EQ(found(), "unexplained 1");
}

TEST_F(CorrectionCases, ACorrectionThatIsEasedIsUnexplainedAndSaysSo) {
  server.walk(1, 3);
  client.walk(1, 3).correct(1, "2.7312");
  EXPECT_EQ(found(), "unexplained 1");
  expect_said("between the client's and the server's");
}

TEST_F(CorrectionCases, AnInputThatOnlyTheServerHasIsUnexplained) {
  server.walk(1, 3);
  client.step(1, "1").step(3, "2");
  EXPECT_EQ(found(), "unexplained 3");
  expect_said("applied input 2, for which");
}

TEST_F(CorrectionCases, LogsThatBeginApartDoNotBlameTheRules) {
  server.walk(1, 4);
  client.step(3, "7").step(4, "8");
  EXPECT_EQ(found(), "unexplained 3");
}

TEST_F(CorrectionCases, InputsMayBeNumberedAnewAfterARespawn) {
  for (SideLog* side : {&client, &server}) side->walk(1, 9).step(1, "2").step(2, "3");
  server.step(4, "4");
  client.step(3, "4").step(4, "5");
  EXPECT_EQ(found(), "input_lost 3");
}

TEST_F(CorrectionCases, TheToleranceDecidesWhatIsEqual) {
  server.walk(1, 2).step(3, "3.05");
  client.walk(1, 3);
  EXPECT_EQ(found(0.1), "");
  EXPECT_EQ(found(0.01), "rules 3");
}

TEST_F(CorrectionCases, ReplaysAreNotBlamedWhereNoFirstPassBeganFromTheServersState) {
  for (int seq = 1; seq <= 12; ++seq) server.step(seq, std::to_string(-2 * seq));
  client.step(1, "-1").step(2, "-2");
  for (int seq = 1; seq <= 9; ++seq) {
    client.correct(seq, std::to_string(-2 * seq)).replay(seq + 1, std::to_string(-2 * seq - 1));
    client.step(seq + 2, std::to_string(-2 * seq - 2));
  }
  EXPECT_FALSE(has(found(), "replay"));
  EXPECT_TRUE(has(found(), "rules 10"));
}

TEST_F(CorrectionCases, AMemberOfTheInputThatOnlyOneSideLogsIsNotBlamed) {
  for (int seq = 1; seq <= 6; ++seq)
    server.step(seq, std::to_string(std::min(seq, 5)), fmt::format(R"("input":{{"run":1,"seq":{}}})", seq));
  client.walk(1, 6, R"("input":{"run":1,"chat":false})");
  EXPECT_EQ(found(), "rules 6");
}

TEST_F(CorrectionCases, AButtonThatOneSideLacksIsBlamedWhenItIsPressed) {
  server.walk(1, 6, R"("input":{"run":1})");
  client.walk(1, 5, R"("input":{"run":1,"dash":false})").step(6, "8", R"("input":{"run":1,"dash":true})");
  EXPECT_EQ(found(), "input_differs 6");
}

TEST_F(CorrectionCases, InputsThatTheServerNumbersInAnotherWayAreNotCompared) {
  for (int seq = 1; seq <= 9; ++seq) server.step(1000 + seq, std::to_string(2 * seq));
  client.walk(1, 9);
  EXPECT_EQ(found(), "");
  EXPECT_TRUE(report.players.empty());
  ASSERT_EQ(report.unchecked.size(), 1U);
  EXPECT_TRUE(has(report.unchecked[0], "with the client's `seq` and the `id` 1")) << report.unchecked[0];
}

TEST_F(CorrectionCases, ALogWithNothingToCompareSaysWhatToLog) {
  client.walk(1, 3);
  EXPECT_EQ(found(), "");
  EXPECT_TRUE(report.players.empty());
  ASSERT_EQ(report.unchecked.size(), 1U);
  EXPECT_TRUE(report.unchecked[0].starts_with("red: the server's log has no `step`")) << report.unchecked[0];
}

}  // namespace
}  // namespace tickscope::test
