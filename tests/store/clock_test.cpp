#include "engine/store/match/clock.h"

#include <gtest/gtest.h>

#include "tests/support/made_match.h"

namespace tickscope::test {
namespace {

/// A clock fitted to the messages of one link, whose other end keeps true time.
struct FittedLink {
  ClockPlan clock;
  ClockFit fit;

  FittedLink(std::uint64_t seed, double seconds, const ClockPlan& own, const WayPlan& up, const WayPlan& down)
      : clock(own) {
    Random random(seed);
    std::vector<ClockSample> out, in;
    for (int i = 0; i < seconds * up.hz; ++i) {
      const double sent_ms = i * 1000 / up.hz;
      out.push_back({own.at(sent_ms), sent_ms + up.delay_at(sent_ms, random) - own.at(sent_ms)});
    }
    for (int i = 0; i < seconds * down.hz; ++i) {
      const double sent_ms = i * 1000 / down.hz;
      const double came_ms = own.at(sent_ms + down.delay_at(sent_ms, random));
      in.push_back({came_ms, sent_ms - came_ms});
    }
    fit = fit_clock(out, in, own.at(0), own.at(seconds * 1000));
  }

  double error_at(double seconds) const {
    return std::abs(fit.clock.to_match(clock.at(seconds * 1000)) - seconds * 1000);
  }
};

TEST(ClockFit, FollowsDriftInShortLogsAndLongOnes) {
  std::uint64_t seed = 0;
  for (const double seconds : {5, 20, 600}) {
    for (const double ppm : {20, -100, 500, -1000, 2000}) {
      SCOPED_TRACE(fmt::format("{} s at {} ppm", seconds, ppm));
      const WayPlan way{.hz = seconds > 100 ? 5.0 : 30.0, .jitter_ms = 10};
      const FittedLink link(++seed, seconds, {1.8e12, ppm}, way, way);
      EXPECT_TRUE(link.fit.steady);
      for (const double at : {0.0, seconds / 2, seconds})
        EXPECT_LE(link.error_at(at), std::min(3.0, link.fit.error_ms));
      if (seconds < 100) continue;
      EXPECT_TRUE(link.fit.drift_known);
      EXPECT_NEAR(link.fit.drift_ppm, ppm, 5);
    }
  }
}

TEST(ClockFit, InventsNoDriftOrJump) {
  for (std::uint64_t seed = 0; seed < 120; ++seed) {
    Random random(seed);
    const double seconds = random.between(2, 20);
    const WayPlan up{.jitter_ms = random.between(0, 60)};
    const WayPlan down{.hz = 20, .jitter_ms = random.between(0, 60)};
    const FittedLink link(seed, seconds, {-7.2e6}, up, down);
    EXPECT_EQ(link.fit.drift_ppm, 0) << seed;
    EXPECT_TRUE(link.fit.steady) << seed;
    EXPECT_LE(link.error_at(0), link.fit.error_ms) << seed;
  }
}

TEST(ClockFit, DoesNotClaimToKnowTheDriftOfAShortLog) {
  EXPECT_FALSE(FittedLink(1, 2, {}, {}, {}).fit.drift_known);
  EXPECT_TRUE(FittedLink(1, 60, {}, {}, {}).fit.drift_known);
}

TEST(ClockFit, SeesThroughHeavyJitterOneWay) {
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    const FittedLink link(seed, 20, {3.6e6, 300}, {.jitter_ms = 120}, {.jitter_ms = 1});
    EXPECT_LE(link.error_at(0), std::min(3.0, link.fit.error_ms)) << seed;
  }
}

TEST(ClockFit, TakesCongestionForNeitherDriftNorAJump) {
  std::uint64_t seed = 0;
  for (const auto& [from_s, to_s] : {std::pair{0, 10}, {0, 25}, {10, 20}, {15, 40}, {2, 40}}) {
    for (const bool both_ways : {false, true}) {
      SCOPED_TRACE(fmt::format("from {} to {} s, both ways: {}", from_s, to_s, both_ways));
      const WayPlan jammed{
          .congested_from_s = 1.0 * from_s, .congested_to_s = 1.0 * to_s, .congestion_ms = 150};
      const FittedLink link(++seed, 30, {}, jammed, both_ways ? jammed : WayPlan{});
      EXPECT_TRUE(link.fit.steady);
      EXPECT_EQ(link.fit.drift_ppm, 0);
      EXPECT_LE(link.error_at(0), std::min(3.0, link.fit.error_ms));
    }
  }
}

TEST(ClockFit, KeepsBothSidesOfAJump) {
  std::uint64_t seed = 0;
  for (const double jump_ms : {25.0, -25.0, 300.0, -1500.0, 3.6e6}) {
    for (const double at_s : {3, 15, 26}) {
      SCOPED_TRACE(fmt::format("{} ms at {} s", jump_ms, at_s));
      const FittedLink link(++seed, 30, {5000, 400, at_s, jump_ms}, {}, {});
      EXPECT_TRUE(link.fit.fits);
      EXPECT_FALSE(link.fit.steady);
      // A clock that has gone back shows the same times twice.
      const double unclear_s = 0.2 + std::max(0.0, -jump_ms / 1000);
      for (const double at : {0.0, at_s - unclear_s, at_s + unclear_s, 30.0})
        EXPECT_LE(link.error_at(at), std::min(3.0, link.fit.error_ms)) << at;
    }
  }
}

TEST(ClockFit, StatesAnErrorThatCoversTheTruthWhateverItIsGiven) {
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    Random random(seed);
    const double seconds = std::exp(random.between(0.5, 4.5));
    const auto any_way = [&] {
      const double from_s = random.between(-1, 1) * seconds;
      return WayPlan{.hz = std::exp(random.between(0.5, 6)) / seconds,
                     .jitter_ms = std::exp(random.between(-1, 4.5)),
                     .congested_from_s = from_s,
                     .congested_to_s = from_s + seconds / 3,
                     .congestion_ms = random.chance(0.3) ? 100.0 : 0.0};
    };
    const WayPlan up = any_way();
    const WayPlan down = any_way();
    const bool can_show_a_jump = std::min(up.hz, down.hz) * seconds > 100;
    const ClockPlan clock{1e9, random.between(-2000, 2000), random.between(0.2, 0.8) * seconds,
                          can_show_a_jump ? random.between(-30, 30) : 0};
    const FittedLink link(seed, seconds, clock, up, down);
    EXPECT_TRUE(link.fit.fits) << seed;
    EXPECT_LE(link.error_at(0), link.fit.error_ms) << seed;
  }
}

TEST(ClockFit, LeavesOutAMessageThatCameBeforeItLeft) {
  std::vector<ClockSample> out, in;
  for (int i = 0; i < 300; ++i) {
    out.push_back({i * 20.0, i == 150 ? -900.0 : 1040.0 + i % 7});
    in.push_back({i * 20.0 + 5, 960.0 - i % 5});
  }
  const ClockFit fit = fit_clock(out, in, 0, 6000);
  EXPECT_TRUE(fit.fits && fit.steady);
  EXPECT_NEAR(fit.clock.to_match(0), 1000, 0.5);
  for (ClockSample& sample : out) sample.difference_ms -= 500;
  EXPECT_FALSE(fit_clock(out, in, 0, 6000).fits);
}

TEST(LogClock, GoesThereAndBackAndNeverTurnsTimeBack) {
  const LogClock clock(std::vector<LogClock::Knot>{{0, 100}, {1000, 110}, {1010, 50}, {2000, 120}});
  EXPECT_EQ(clock.knots().size(), 3U);
  EXPECT_EQ(clock.to_match(500), 605);
  for (const double own_ms : {-50, 0, 500, 1005, 2500})
    EXPECT_NEAR(clock.to_own(clock.to_match(own_ms)), own_ms, 1e-9);
}

}  // namespace
}  // namespace tickscope::test
