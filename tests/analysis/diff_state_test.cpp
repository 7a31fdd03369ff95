// Comparing what is not a pose, ids that are numbered apart, and runs at different rates.
#include <gtest/gtest.h>

#include "engine/analysis/diff/diff.h"
#include "tests/analysis/game_logs.h"

namespace tickscope::test {
namespace {

/// "kind tick body field a b", or "same".
std::string first_between(const GameLog& a, const GameLog& b, const DiffOptions& options = {}) {
  const Recording in_a = recording_of(a);
  const Recording in_b = recording_of(b);
  Progress progress;
  const auto found = compare(Pairing(in_a, in_b), options, progress).difference;
  if (!found) return "same";
  return fmt::format("{} {} {} {} {} {}", name_of(found->kind), found->tick,
                     found->written_id ? found->written_id->text : "-", found->field, found->a, found->b);
}

GameLog two_players(bool ann_first = true) {
  GameLog log;
  return log.spawn(0, ann_first ? R"("ann")" : R"("bob")").spawn(0, ann_first ? R"("bob")" : R"("ann")");
}

/// A second of a body that moves at 6 units a second, and turns through a half turn and on.
GameLog steady_run(double tick_hz, double start_ms = 0, double swerve_at_s = 9) {
  GameLog log(tick_hz);
  log.spawn(0, "1");
  for (long tick = 0; tick <= static_cast<long>(tick_hz); ++tick) {
    const double seconds = static_cast<double>(tick) / tick_hz;
    if (tick == static_cast<long>(std::ceil(0.31 * tick_hz)))
      log.spawn(tick, "2").set(tick, "", R"("wave":"two")");
    log.set(tick, "1", fmt::format(R"("fuel":{})", 100 - tick * 600 / static_cast<long>(tick_hz)));
    log.frame(tick,
              fmt::format("[1,{},{},{}]", 6 * seconds, seconds >= swerve_at_s ? 1 : 0,
                          std::remainder(5 * seconds, 2 * std::numbers::pi)),
              fmt::format(R"("time_ms":{},"hash":"h{}")", start_ms + 1000 * seconds, tick));
  }
  return log;
}

TEST(DiffState, PairsBodiesByTheirIdsAsWritten) {
  const std::string rows = R"(["ann",1,0,0],["bob",2,0,0])";
  const GameLog a = two_players().set(3, R"("bob")", R"("hp":5)").frame(5, rows);
  EXPECT_EQ(first_between(a, two_players(false).set(3, R"("bob")", R"("hp":5)").frame(5, rows)), "same");
  EXPECT_EQ(first_between(a, two_players(false).set(3, R"("ann")", R"("hp":5)").frame(5, rows)),
            "field 3 ann hp null 5");
  EXPECT_EQ(first_between(a, two_players(false).spawn(1, R"("cy")")), "motion 1 cy exists false true");
  EXPECT_EQ(first_between(GameLog().spawn(0, "7"), GameLog().spawn(0, R"("7")")),
            "motion 0 7 exists true false");
  Progress progress;
  const auto errors =
      position_error(recording_of(a), recording_of(two_players(false).frame(5, rows)), 1, progress);
  EXPECT_EQ(errors.at(0).error, 0);
}

TEST(DiffState, ComparesWhatFieldsHoldAndNotWhenTheyWereSet) {
  const auto world = [](const std::string& first, const std::string& second) {
    return GameLog().set(0, "", first).set(4, "", second).frame(9);
  };
  const GameLog a = world(R"("seed":1099511627777,"on":true)", "");
  EXPECT_EQ(first_between(a, world(R"("on":true,"seed":1099511627777,"x":null)", R"("on":true)")), "same");
  const GameLog next_seed = world(R"("seed":1099511627777,"on":true)", R"("seed":1099511627778)");
  EXPECT_EQ(first_between(a, next_seed), "field 4 - seed 1099511627777 1099511627778");
  EXPECT_EQ(first_between(a, next_seed, {1}), "same");
  EXPECT_EQ(first_between(a, next_seed, {0, {"seed"}}), "same");
  EXPECT_EQ(first_between(a, world(R"("seed":1099511627777,"on":1)", ""), {5}), "field 0 - on true 1");
}

TEST(DiffState, SeesTheFieldsThatARespawnHasCleared) {
  const GameLog start = GameLog().spawn(0, "1").set(0, "1", R"("hp":5)");
  EXPECT_EQ(first_between(GameLog(start).frame(9), GameLog(start).despawn(4, "1").spawn(4, "1").frame(9)),
            "field 4 1 hp 5 null");
}

TEST(DiffState, ComparesHashesOfAnyTextUnlessSomethingWasLetPass) {
  const auto hashed = [](const std::string& hash, const std::string& rows = "") {
    return GameLog().spawn(0, "1").frame(2, rows, hash.empty() ? "" : R"("hash":")" + hash + "\"").frame(5);
  };
  EXPECT_EQ(first_between(hashed("crc:1"), hashed("crc:2")), R"(hash 2 - hash "crc:1" "crc:2")");
  EXPECT_EQ(first_between(hashed("crc:1"), hashed("crc:2"), {0.1}), R"(hash 2 - hash "crc:1" "crc:2")");
  EXPECT_EQ(first_between(hashed("crc:1"), hashed("crc:2"), {0, {"hash"}}), "same");
  EXPECT_EQ(first_between(hashed("crc:1"), hashed("")), "same");
  EXPECT_EQ(first_between(hashed("crc:1"), hashed("crc:2", "[1,0.01,0,0]"), {0.1}), "same");
  EXPECT_EQ(first_between(hashed("crc:1"), hashed("crc:2", "[1,0.01,0,0]")),
            "motion 2 1 position [0,0] [0.01,0]");
}

TEST(DiffState, ComparesOtherRatesByTheTimeSinceTheStart) {
  EXPECT_EQ(first_between(steady_run(50), steady_run(60, 1.8e12), {0.0001}), "same");
  EXPECT_EQ(first_between(steady_run(60), steady_run(50)), "same");
  EXPECT_EQ(first_between(steady_run(60), steady_run(20, 0, 0.5)), "motion 30 1 position [3,0] [3,1]");
  EXPECT_EQ(first_between(steady_run(20), steady_run(60).frame(120)), "extent 21 - ticks 20 120");
}

TEST(DiffState, CrossesABillionLeftOutTicksAtAnotherRate) {
  const auto sparse = [](std::int64_t tick_hz, int x) {
    return GameLog(static_cast<double>(tick_hz))
        .spawn(0, "1")
        .frame(tick_hz * 50'000'000, fmt::format("[1,{},0,0]", x))
        .frame(tick_hz * 90'000'000);
  };
  EXPECT_EQ(first_between(sparse(20, 1), sparse(60, 1)), "same");
  EXPECT_EQ(first_between(sparse(20, 1), sparse(60, 2)), "motion 1000000000 1 position [1,0] [2,0]");
}

}  // namespace
}  // namespace tickscope::test
