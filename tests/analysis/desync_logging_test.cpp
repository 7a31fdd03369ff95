// What `desync` makes of the many ways in which peers log, and of what they leave out.
#include "tests/analysis/desync_logs.h"

namespace tickscope::test {
namespace {

/// A log that is written record by record. Body 1 is spawned in its first frame.
class ShortLog {
 public:
  explicit ShortLog(const std::string& name, const std::string& role = "peer")
      : text_(fmt::format(
            R"({{"type":"header","format":"tickscope","version":2,"tick_hz":60,"peer":{{"name":"{}","role":"{}"}}}})"
            "\n",
            name, role)) {}

  ShortLog& add(const std::string& type, const std::string& members = "") {
    text_ += fmt::format(R"({{"type":"{}","tick":{}{}{}}})"
                         "\n",
                         type, tick_, members.empty() ? "" : ",", members);
    return *this;
  }
  ShortLog& at(int tick) {
    tick_ = tick;
    return *this;
  }
  ShortLog& frame(int tick, const std::string& x, const std::string& hash = "") {
    if (!std::exchange(spawned_, true)) at(tick).add("spawn", R"("id":1,"kind":"dynamic")");
    return at(tick).add("frame", fmt::format(R"("bodies":[[1,{},0,0]]{})", x,
                                             hash.empty() ? "" : fmt::format(R"(,"hash":"{}")", hash)));
  }
  /// A frame for each tick, in which x is the tick plus `more`.
  ShortLog& moves(int first, int last, int more = 0) {
    for (int tick = first; tick <= last; ++tick) frame(tick, std::to_string(tick + more));
    return *this;
  }
  ShortLog& hash(int tick, const std::string& text) {
    return at(tick).add("frame", R"("hash":")" + text + '"');
  }
  ShortLog& set(const std::string& members) { return add("fields", R"("set":{)" + members + "}"); }
  ShortLog& input(const std::string& player, const std::string& actions, bool guess = false) {
    return add("input", fmt::format(R"("player":{},"actions":[{}],"predicted":{})", player, actions, guess));
  }
  ShortLog& confirm(int before) {
    const int now = tick_;
    return at(before).add("confirm").at(now);
  }
  ShortLog& back(int tick) { return at(tick).add("rollback"); }
  operator std::string() const { return text_; }

 private:
  std::string text_;
  int tick_ = 0;
  bool spawned_ = false;
};

ShortLog log_a() { return ShortLog("a"); }
ShortLog log_b() { return ShortLog("b"); }
ShortLog log_c() { return ShortLog("c"); }

TEST(DesyncLogging, OnlyConfirmedTicksCountAndTheConfirmedOneIsIncluded) {
  const auto with_confirm = [](int tick) {
    return desync_in({log_a().moves(0, 9), log_b().moves(0, 4).moves(5, 9, 1).confirm(tick)});
  };
  EXPECT_EQ(outcome_of(with_confirm(5)), "5 rules x");
  EXPECT_EQ(outcome_of(with_confirm(4)), "same");
  EXPECT_EQ(
      with_confirm(4).summary,
      "Compared a and b in 5 frames, from tick 0 to 4, by the poses of 1 body. Later ticks rest on inputs "
      "that b never confirmed.");
}

TEST(DesyncLogging, APeerThatLeavesDoesNotHideTheOthersDesync) {
  const std::string wrong = log_b().moves(0, 6).moves(7, 9, 1);
  EXPECT_EQ(outcome_of(desync_in({log_a().moves(0, 9), wrong, log_c().moves(0, 3)})), "7 rules x");
  const DesyncReport report = desync_in({log_a().moves(0, 9), wrong, log_c().moves(0, 3).confirm(2)});
  EXPECT_EQ(outcome_of(report), "same");
  EXPECT_TRUE(tells(report, "The other peers differ at tick 7, after the last `confirm` of c"));
}

TEST(DesyncLogging, APeerThatJoinsLateIsComparedFromThere) {
  const DesyncReport fine = desync_in({log_a().moves(0, 9), log_b().moves(0, 9), log_c().moves(5, 9)});
  EXPECT_EQ(outcome_of(fine), "same");
  EXPECT_TRUE(tells(fine, "The log of c was compared only from tick 5 to 9"));
  const DesyncReport wrong = desync_in({log_a().moves(0, 9), log_b().moves(0, 9), log_c().moves(5, 9, 1)});
  EXPECT_EQ(outcome_of(wrong), "5 initial_state x");
  EXPECT_TRUE(tells(wrong, "the first frame of c, so look at the state that a peer is sent when it joins"));
  EXPECT_EQ(
      outcome_of(desync_in({log_a().moves(0, 9), log_b().moves(0, 4).moves(5, 9, 1), log_c().moves(5, 9)})),
      "5 rules x");
}

TEST(DesyncLogging, ALogThatEndsInMidPassWithoutConfirmsCountsAsFarAsItCame) {
  const DesyncReport report =
      desync_in({log_a().moves(0, 9), log_b().moves(0, 3).moves(4, 8, 7).back(3).moves(4, 5)});
  EXPECT_EQ(outcome_of(report), "same");
  EXPECT_TRUE(tells(report, "The log of b ends at tick 5, before its last rollback has caught up"));
}

TEST(DesyncLogging, AGuessThatBecameFinalIsAnInput) {
  const std::string a = log_a().moves(0, 2).input("0", "1").moves(3, 5);
  const DesyncReport report = desync_in({a, log_b().moves(0, 2).input("0", "0", true).moves(3, 5, 1)});
  EXPECT_EQ(outcome_of(report), "3 inputs x");
  EXPECT_TRUE(tells(report, "At tick 2 the input of player 0 is [1] on a, but [0] (a guess) on b."));
  EXPECT_TRUE(tells(report, "That log has no `confirm`"));
  EXPECT_EQ(outcome_of(desync_in({a, log_b().moves(0, 2).input("0", "1", true).moves(3, 5, 1)})),
            "3 rules x");
}

TEST(DesyncLogging, LongInputsAreQuotedWhereTheyDiffer) {
  std::string idle;
  for (int i = 0; i < 80; ++i) idle += "0,";
  const DesyncReport report = desync_in({log_a().moves(0, 2).input("0", idle + "7").moves(3, 5),
                                         log_b().moves(0, 2).input("0", idle + "8").moves(3, 5, 1)});
  EXPECT_TRUE(tells(report, "0,7] on a, but ...0,"));
  EXPECT_TRUE(tells(report, "applies its own input just as the others decode it"));
}

TEST(DesyncLogging, InputsAreTheSameHoweverTheyAreWritten) {
  const DesyncReport report =
      desync_in({log_a().moves(0, 2).input("1", R"({"do":"go","x":1,"y":[0,2]},{"p":1,"q":2})").moves(3, 5),
                 log_b()
                     .moves(0, 2)
                     .input(R"("1")", R"({"y":[-0.0,2e0],"x":1.0,"do":"go"},{"q":2.0,"p":1})")
                     .moves(3, 5, 1)});
  EXPECT_EQ(outcome_of(report), "3 rules x");
  EXPECT_FALSE(tells(report, "different inputs could be"));
}

TEST(DesyncLogging, InputsThatAPeerDoesNotLogAreNamedAndNotBlamed) {
  const DesyncReport report = desync_in(
      {log_a().moves(0, 2).input("0", "1").moves(3, 5), log_b().moves(0, 2).input("1", "2").moves(3, 5, 1)});
  EXPECT_EQ(outcome_of(report), "3 rules x");
  EXPECT_TRUE(tells(report, "Not every player's input is logged on a and b, so different inputs could be"));
}

TEST(DesyncLogging, AnInputThatOnePeerNeverGotIsAnInput) {
  const DesyncReport report =
      desync_in({log_a().moves(0, 0).input("0", "1").moves(1, 2).input("0", "1").moves(3, 5),
                 log_b().moves(0, 0).input("0", "1").moves(1, 2).moves(3, 5, 1)});
  EXPECT_EQ(outcome_of(report), "3 inputs x");
  EXPECT_TRUE(tells(report, "[1] on a, but missing on b"));
}

TEST(DesyncLogging, InputsThatDifferLongBeforeOrToNoEffectAreSaidToDoSo) {
  const std::string a = log_a().moves(0, 1).input("0", "1").moves(2, 9);
  const DesyncReport late = desync_in({a, log_b().moves(0, 1).input("0", "2").moves(2, 6).moves(7, 9, 1)});
  EXPECT_EQ(outcome_of(late), "7 inputs x");
  EXPECT_TRUE(tells(late, "The frames still agreed at tick 6"));
  const DesyncReport never = desync_in({a, log_b().moves(0, 1).input("0", "2").moves(2, 9)});
  EXPECT_EQ(outcome_of(never), "same");
  EXPECT_TRUE(tells(never, "Some final inputs differ, though the frames do not"));
}

TEST(DesyncLogging, HashesCountWhereTwoPeersHaveThem) {
  const DesyncReport only = desync_in({log_a().hash(0, "p").hash(10, "q").hash(20, "r").hash(30, "s"),
                                       log_b().hash(0, "p").hash(5, "z").hash(10, "q").hash(30, "t")});
  EXPECT_EQ(outcome_of(only), "30 hidden");
  EXPECT_TRUE(tells(only, "The hashes last agreed at tick 10"));
  EXPECT_TRUE(tells(only, "The logs share no poses or fields"));
  EXPECT_EQ(outcome_of(desync_in({log_a().frame(0, "0", "p").frame(1, "1", "q"), log_b().moves(0, 1)})),
            "same");
  const std::string full = log_b().frame(0, "0", "p").set(R"("n":1)").frame(1, "1", "q");
  EXPECT_EQ(outcome_of(desync_in({log_a().hash(0, "p").hash(1, "q"), full})), "same");
  EXPECT_EQ(outcome_of(desync_in({log_a().hash(0, "p").hash(1, "q"), full,
                                  log_c().frame(0, "0").set(R"("n":1)").frame(1, "2")})),
            "1 rules x");
}

TEST(DesyncLogging, AFieldCountsIfBothPeersLogItsName) {
  const DesyncReport local =
      desync_in({log_a().moves(0, 0).set(R"("ping":9)").moves(1, 5), log_b().moves(0, 5)});
  EXPECT_EQ(outcome_of(local), "same");
  EXPECT_TRUE(tells(local, "never logs it: ping (from tick 0)"));
  EXPECT_EQ(outcome_of(desync_in({log_a().moves(0, 2).set(R"("won":true)").moves(3, 5),
                                  log_b().moves(0, 4).set(R"("won":true)").moves(5, 5)})),
            "2 rules won");
  EXPECT_EQ(outcome_of(
                desync_in({log_a().frame(0, "0", "p").set(R"("n":1)").frame(1, "1", "q").set(R"("won":true)"),
                           log_b().frame(0, "0", "p").set(R"("n":1)").frame(1, "1", "r")})),
            "1 rules won");
}

TEST(DesyncLogging, ABodyThatOnlyOnePeerHasIsADifference) {
  const DesyncReport spawned =
      desync_in({log_a().moves(0, 5), log_b().moves(0, 2).add("spawn", R"("id":"7")").moves(3, 5)});
  EXPECT_EQ(outcome_of(spawned), "2 rules exists");
  EXPECT_TRUE(tells(spawned, "body 7 is absent on a, but there on b"));
  const auto with_second = [](ShortLog log, const char* id) {
    return log.add("spawn", std::string(R"("id":)") + id);
  };
  EXPECT_EQ(outcome_of(desync_in(
                {with_second(log_a(), "7").moves(0, 5), with_second(log_b(), R"("7")").moves(0, 5)})),
            "0 initial_state exists");
  EXPECT_EQ(
      outcome_of(desync_in({with_second(log_a(), "7").moves(0, 3).add("despawn", R"("id":7)").moves(4, 5),
                            with_second(log_b(), "7").moves(0, 5)})),
      "3 rules exists");
}

TEST(DesyncLogging, NotANumberEqualsItselfAndZeroHasNoSign) {
  EXPECT_EQ(outcome_of(desync_in(
                {log_a().frame(0, "0").frame(1, "NaN"), log_b().frame(0, "-0.0").frame(1, "null")})),
            "same");
  const DesyncReport blown = desync_in({log_a().moves(0, 0).frame(1, "NaN"), log_b().moves(0, 1)});
  EXPECT_EQ(outcome_of(blown), "1 rules x");
  EXPECT_TRUE(tells(blown, "is not a number on a, but 1 on b"));
  const DesyncReport zero = desync_in(
      {log_a().frame(0, "1", "p").frame(1, "0", "q"), log_b().frame(0, "1", "p").frame(1, "-0.0", "r")});
  EXPECT_EQ(outcome_of(zero), "1 hidden");
  EXPECT_TRUE(tells(zero, "the x of body 1 is 0 on one peer and -0 on another"));
}

TEST(DesyncLogging, FramesThatAreLeftOutAreNotABodyAtRest) {
  const auto every_fifth = [](int wrong_from) {
    ShortLog log = log_b();
    for (int tick = 0; tick <= 22; ++tick) {
      if (tick % 5 == 0) log.moves(tick, tick, tick >= wrong_from ? 1 : 0);
      log.at(tick).input("0", "");
    }
    return desync_in({log_a().moves(0, 22), log});
  };
  EXPECT_EQ(outcome_of(every_fifth(99)), "same");
  EXPECT_TRUE(tells(every_fifth(99), "The log of b shows no frame at 18 ticks"));
  EXPECT_EQ(outcome_of(every_fifth(12)), "15 rules x");
  EXPECT_TRUE(tells(every_fifth(12), "The frames after tick 10 could not be compared"));

  const DesyncReport stopped =
      desync_in({log_a().moves(0, 5), log_b().moves(0, 2).frame(3, "2").frame(4, "2").frame(5, "2")});
  EXPECT_EQ(outcome_of(stopped), "3 rules x");
  EXPECT_TRUE(tells(stopped, "The log of b shows no movement at this tick"));
}

TEST(DesyncLogging, APartOfTheRestoredStateIsEnoughAndTheRestIsNoFault) {
  const auto restoring = [](const std::string& restored) {
    return desync_in(
        {log_a().moves(0, 0).set(R"("n":1,"m":2)").moves(1, 5),
         log_b().moves(0, 0).set(R"("n":1,"m":2)").moves(1, 3).back(2).set(restored).moves(3, 5, 1)});
  };
  EXPECT_EQ(outcome_of(restoring(R"("n":1,"extra":4)")), "3 rules x");
  EXPECT_FALSE(tells(restoring(R"("n":1)"), "restored state was not logged"));
  EXPECT_EQ(outcome_of(restoring(R"("m":3)")), "3 not_restored x");
  EXPECT_TRUE(
      tells(restoring(R"("m":3)"),
            "When b went back from tick 3 to 2, the world's m was restored as 3, but had been saved as 2."));
}

TEST(DesyncLogging, ABodyThatARollbackDidNotRemoveWasNotRestored) {
  const std::string both = R"("bodies":[[1,2,0,0],[2,0,0,0]])";
  const DesyncReport report =
      desync_in({log_a().moves(0, 5),
                 log_b().moves(0, 3).add("spawn", R"("id":2)").back(2).add("frame", both).moves(3, 5, 1)});
  EXPECT_EQ(outcome_of(report), "3 not_restored x");
  EXPECT_TRUE(tells(report, "body 2 was restored as there, but had been saved as absent"));
}

TEST(DesyncLogging, TwoResultsProveNothingWithoutTheInputs) {
  const DesyncReport report = desync_in({log_a().moves(0, 5), log_b().moves(0, 3).back(2).moves(3, 5, 1)});
  EXPECT_EQ(outcome_of(report), "3 rules x");
  EXPECT_TRUE(tells(report, "It follows a rollback (b to tick 2) whose restored state was not logged"));
  EXPECT_EQ(outcome_of(desync_in({log_a().moves(0, 2).input("0", "1").moves(3, 5),
                                  log_b().moves(0, 2).input("0", "1").moves(3, 3).back(2).moves(3, 5, 1)})),
            "3 not_restored x");
}

TEST(DesyncLogging, AWrongRestoreThatDidNoHarmIsNamedAndNotBlamed) {
  const DesyncReport report = desync_in(
      {log_a().moves(0, 0).set(R"("n":1)").moves(1, 9),
       log_b().moves(0, 0).set(R"("n":1)").moves(1, 2).back(1).set(R"("n":5)").moves(2, 6).moves(7, 9, 1)});
  EXPECT_EQ(outcome_of(report), "7 rules x");
  EXPECT_TRUE(tells(report, "A rollback at another tick has a fault of its own."));
}

TEST(DesyncLogging, AnotherRestoreAfterTheDesyncMayBeTheGamesOwnCure) {
  const DesyncReport report =
      desync_in({log_a().moves(0, 0).set(R"("n":1)").moves(1, 9), log_b()
                                                                      .moves(0, 0)
                                                                      .set(R"("n":1)")
                                                                      .moves(1, 2)
                                                                      .moves(3, 6, 1)
                                                                      .back(5)
                                                                      .set(R"("n":5)")
                                                                      .moves(6, 9, 1)});
  EXPECT_EQ(outcome_of(report), "3 rules x");
  EXPECT_TRUE(tells(report, "unless the game took another peer's state there"));
}

TEST(DesyncLogging, LoggedVelocitiesAreEvidence) {
  const auto with_velocity = [](ShortLog log, int vx) {
    return log.moves(0, 0)
        .at(1)
        .add("frame", fmt::format(R"("bodies":[[1,1,0,0,{0},0,0]])", vx))
        .moves(2, 2, vx);
  };
  const DesyncReport report = desync_in({with_velocity(log_a(), 1), with_velocity(log_b(), 2)});
  EXPECT_EQ(outcome_of(report), "2 rules x");
  EXPECT_TRUE(tells(report, "the vx of body 1 is 1 on a, but 2 on b"));
}

TEST(DesyncLogging, PrecisionIsRelativeAndAToleranceTakesTheHashesWithIt) {
  const auto apart = [](const char* b, const DesyncOptions& options = {}) {
    return desync_in({log_a().frame(0, "0", "p").frame(1, "1", "q").set(R"("n":1048576)"),
                      log_b().frame(0, "0", "p").frame(1, "1", "r").set(std::string(R"("n":)") + b)},
                     options);
  };
  EXPECT_EQ(outcome_of(apart("1048577")), "1 precision n");
  EXPECT_EQ(outcome_of(apart("1048578")), "1 rules n");
  EXPECT_EQ(outcome_of(apart("1048578", {.tolerance = 2})), "same");
  EXPECT_TRUE(tells(apart("1048578", {.tolerance = 2}), "The hashes differ from tick 1 on"));
  EXPECT_EQ(outcome_of(apart("1048576", {.tolerance = 2})), "1 hidden");
  EXPECT_EQ(outcome_of(apart("1048578", {.ignored = {"n"}})), "1 hidden");
  EXPECT_EQ(outcome_of(apart("1048578", {.ignored = {"n", "hash"}})), "same");
}

TEST(DesyncLogging, NothingInCommonIsNeverTheSame) {
  for (const auto& [logs, reason] : std::vector<std::pair<std::vector<std::string>, std::string>>{

           {{log_a().moves(0, 5), log_b().hash(0, "p").hash(5, "q")}, "share no poses, fields or hashes"},
           {{log_a().moves(0, 9).confirm(2), log_b().moves(5, 9)},
            "a confirmed its inputs only up to tick 2"}}) {
    EXPECT_EQ(outcome_of(desync_in(logs)), "nothing");
    EXPECT_TRUE(tells(desync_in(logs), reason));
  }
}

TEST(DesyncLogging, LogsThatBeginOneTickApartMayBeNumberedApart) {
  EXPECT_TRUE(tells(desync_in({log_a().moves(0, 9), log_b().moves(1, 10, -1)}),
                    "The log of a begins at tick 0, and that of b at tick 1. If those are the same frame"));
}

TEST(DesyncLogging, HashesInOnlySomeFramesAreAskedForInAll) {
  const DesyncReport report = desync_in(
      {log_a().frame(0, "0", "p").moves(1, 5), log_b().frame(0, "0", "p").moves(1, 3).moves(4, 5, 1)});
  EXPECT_TRUE(tells(report, "since the hashes agreed at tick 0: log a hash in every frame"));
}

TEST(DesyncLogging, APeersTicksThatGoBackAreToldOfRollback) {
  EXPECT_TRUE(has(error_of([] { desync_in({log_a().moves(0, 5), log_b().moves(0, 5).moves(2, 6)}); }),
                  "but by a `rollback` record"));
}

TEST(DesyncLogging, AMatchWithoutTwoPeersIsSentToAnotherCommand) {
  const std::string server = ShortLog("s", "server").moves(0, 5);
  EXPECT_TRUE(has(error_of([&] { desync_in({server, ShortLog("c", "client").moves(0, 5)}); }),
                  "use `tickscope corrections`"));
  EXPECT_TRUE(has(error_of([&] { desync_in({log_a().moves(0, 5)}); }), "this is one log"));
  EXPECT_TRUE(has(
      error_of([] { desync_in({ShortLog("c", "client").moves(0, 5), ShortLog("d", "client").moves(0, 5)}); }),
      R"("role": "peer")"));
  const DesyncReport relayed = desync_in({server, log_a().moves(0, 5), log_b().moves(0, 5)});
  EXPECT_EQ(outcome_of(relayed), "same");
  EXPECT_TRUE(tells(relayed, "Not compared, for lack of the role `peer`: s."));
}

}  // namespace
}  // namespace tickscope::test
