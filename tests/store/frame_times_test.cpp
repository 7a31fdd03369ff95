#include "engine/store/frame_times.h"

#include <gtest/gtest.h>

namespace tickscope::test {
namespace {

constexpr double tick_hz = 100;

FrameTimes timed(std::initializer_list<std::pair<int, double>> frames) {
  FrameTimes times;
  for (const auto& [tick, time_ms] : frames) times.add(Tick{tick}, time_ms);
  return times;
}

TEST(FrameTimes, TicksPassSteadilyWhereNoFrameIsTimed) { EXPECT_EQ(timed({}).time_ms(Tick{7}, tick_hz), 70); }

TEST(FrameTimes, TimedTicksKeepTheirTimesAndTheRestAreBlendedOrSteady) {
  const FrameTimes times = timed({{2, 500}, {3, 503}, {4, 520}, {8, 600}, {10, 610}, {11, 611}});
  const std::vector<double> expected{480, 490, 500, 503, 520, 540, 560, 580, 600, 605, 610, 611, 621};
  for (int tick = 0; tick < std::ssize(expected); ++tick)
    EXPECT_EQ(times.time_ms(Tick{tick}, tick_hz), expected[tick]) << tick;
}

TEST(FrameTimes, TicksAreBlendedWhateverTheSpacingOfTheTimedOnes) {
  const FrameTimes times = timed({{0, 0}, {2, 10}, {4, 50}, {5, 51}, {8, 60}, {11, 90}, {15, 94}});
  const std::vector<double> expected{0, 5, 10, 30, 50, 51, 54, 57, 60, 70, 80, 90, 91, 92, 93, 94, 104};
  for (int tick = 0; tick < std::ssize(expected); ++tick)
    EXPECT_EQ(times.time_ms(Tick{tick}, tick_hz), expected[tick]) << tick;
}

TEST(FrameTimes, ATimeThatGoesBackwardsIsLeftOut) {
  const FrameTimes times = timed({{0, 100}, {1, 50}, {2, 120}, {2, 130}, {1, 140}});
  EXPECT_EQ(times.time_ms(Tick{1}, tick_hz), 110);
  EXPECT_EQ(times.time_ms(Tick{2}, tick_hz), 120);
}

}  // namespace
}  // namespace tickscope::test
