#include "engine/analysis/watches/watch.h"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "engine/analysis/watches/series.h"
#include "engine/report/csv.h"
#include "engine/store/open.h"

namespace tickscope {
namespace {

Recording capture(const std::string& records) {
  Warnings warnings;
  Progress progress;
  return open_recording(
      File::holding("capture", R"({"type":"header","format":"tickscope","version":1,"tick_hz":10})"
                               "\n" +
                                   records),
      warnings, progress);
}

std::string frame(long tick, const std::string& rows) {
  return fmt::format(R"({{"type":"frame","tick":{},"bodies":[{}]}})", tick, rows) + "\n";
}

/// A ball with no velocities or contacts. It meets the wall at x = 10 twice, a billion ticks apart.
Recording ball_and_wall() {
  return capture(
      R"({"type":"spawn","tick":0,"id":1,"kind":"static","position":[11,0],"shapes":[{"box":[2,20]}]}
{"type":"spawn","tick":0,"id":2,"kind":"dynamic","shapes":[{"circle":0.5}]}
)" + frame(1, "[2,0.1,0,0]") +
      frame(2, "[2,5,0,0]") + frame(3, "[2,9.5,0,0]") + frame(4, "[2,9.5,0.1,0]") + frame(5, "[2,9.4,0,0]") +
      R"({"type":"teleport","tick":6,"id":2})"
      "\n" +
      frame(6, "[2,0,0,0]") + frame(1'000'000'000, "[2,11,0,0]") +
      R"({"type":"spawn","tick":1000000001,"id":3,"kind":"dynamic"})"
      "\n" +
      frame(1'000'000'002, "[3,0,0,0,0,0,0,1]") + frame(1'000'000'003, "[3,0,0,0,0,0,0]"));
}

std::vector<long> ticks_of(const Watch& watch, long from = -1, int direction = 1, std::size_t most = 100) {
  Progress progress;
  std::vector<long> ticks;
  for (const Firing& firing : search(ball_and_wall(), watch, Tick{from}, direction, most, progress))
    ticks.push_back(raw(firing.tick));
  return ticks;
}

using Ticks = std::vector<long>;

TEST(Watch, FiresOnceEachTimeThatItsConditionTurnsTrue) {
  EXPECT_EQ(ticks_of({.kind = Watch::Kind::speed, .speed = 20}), (Ticks{2, 1'000'000'000}))
      << "a teleport has no speed";
  EXPECT_EQ(ticks_of({.kind = Watch::Kind::touch, .body = BodyId{2}, .other = BodyId{1}}),
            (Ticks{3, 1'000'000'000}));
  EXPECT_EQ(ticks_of({.kind = Watch::Kind::touch, .body = BodyId{1}}), (Ticks{3, 1'000'000'000}))
      << "wholly inside is touching";
  EXPECT_EQ(ticks_of({.kind = Watch::Kind::enter, .body = BodyId{2}, .region = {{4, -1}, {10, 1}}}),
            Ticks{2});
  EXPECT_EQ(ticks_of({.kind = Watch::Kind::spawn}), (Ticks{0, 1'000'000'001}));
  EXPECT_EQ(ticks_of({.kind = Watch::Kind::wake}), Ticks{1'000'000'003});
}

TEST(Watch, SearchesEitherWayFromBesideATick) {
  const Watch touch{.kind = Watch::Kind::touch, .body = BodyId{2}};
  EXPECT_EQ(ticks_of(touch, 3), Ticks{1'000'000'000});
  EXPECT_EQ(ticks_of(touch, 1'000'000'003, -1), (Ticks{1'000'000'000, 3}));
  EXPECT_EQ(ticks_of(touch, 1'000'000'003, -1, 1), Ticks{1'000'000'000});
  EXPECT_EQ(ticks_of(touch, 1'000'000'000, -1), Ticks{3});
  EXPECT_EQ(ticks_of(touch, 3, -1), Ticks{});
}

TEST(Series, KeepsAOneTickSpikeInEveryRangeThatHoldsIt) {
  std::string records = R"({"type":"spawn","tick":0,"id":1,"kind":"dynamic"})"
                        "\n";
  for (long tick = 0; tick < 1000; ++tick)
    records += frame(tick, fmt::format("[1,0,{},0]", tick == 613 ? 50 : tick % 2));
  Series series(BodyId{1}, Quantity::y);
  Progress progress;
  series.catch_up(capture(records), progress);
  for (long first = 0; first < 1000; first += 37) {
    for (long last = first + 1; last < 1000; last += 41) {
      const Series::Extent extent = series.extent({Tick{first}, Tick{last}});
      ASSERT_EQ(extent.high, first <= 613 && 613 <= last ? 50 : 1);
      ASSERT_EQ(extent.low, 0);
    }
  }
}

TEST(Series, WritesCsvWithEmptyCellsWhereTheBodyDoesNotExist) {
  const Recording recording = capture(frame(0, "") +
                                      R"({"type":"spawn","tick":1,"id":7,"kind":"dynamic"})"
                                      "\n" +
                                      frame(2, "[7,0.5,0,0]") + frame(9, ""));
  std::vector<Series> all{{BodyId{7}, Quantity::x}, {BodyId{7}, Quantity::speed}};
  Progress progress;
  for (Series& series : all) series.catch_up(recording, progress);
  EXPECT_EQ(series_csv(all, recording),
            "tick,time_ms,body_7_x,body_7_speed\n0,0,,\n1,100,0,0\n2,200,0.5,5\n3,300,0.5,0\n9,900,0.5,0\n");
}

}  // namespace
}  // namespace tickscope
