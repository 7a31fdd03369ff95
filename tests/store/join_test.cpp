#include <gtest/gtest.h>

#include "engine/store/match/traffic.h"
#include "tests/support/joined.h"

namespace tickscope::test {
namespace {

/// Every peer's offset, round trip and loss must be the true ones, and its stated error must cover the truth.
Joined expect_true_links(const MatchPlan& plan) {
  const MadeMatch made(plan);
  Joined match = joined(made);
  EXPECT_FALSE(has(match.warnings, "different matches")) << match.warnings;
  for (std::size_t i = 1; i < plan.peers.size(); ++i) {
    SCOPED_TRACE(plan.peers[i].name);
    const PeerLink& link = match.peer(plan.peers[i].name).link;
    EXPECT_EQ(link.basis, ClockBasis::messages);
    EXPECT_NEAR(link.offset_ms.value_or(NAN), made.offset_ms(i), std::min(3.0, link.error_ms.value_or(0)));
    EXPECT_NEAR(link.rtt_ms.value_or(NAN), made.link(i).rtt_ms, 10);
    EXPECT_NEAR(link.loss.value_or(NAN), made.link(i).loss, made.link(i).loss > 0 ? 0.02 : 0);
  }
  return match;
}

/// Each offset must be null, or within its stated error of the truth.
Joined expect_honest_links(const MatchPlan& plan) {
  const MadeMatch made(plan);
  Joined match = joined(made);
  for (std::size_t i = 1; i < plan.peers.size(); ++i) {
    const PeerLink& link = match.peer(plan.peers[i].name).link;
    EXPECT_EQ(link.offset_ms.has_value(), link.error_ms.has_value());
    if (!link.offset_ms) continue;
    EXPECT_NEAR(*link.offset_ms, made.offset_ms(i), *link.error_ms) << plan.peers[i].name;
  }
  return match;
}

constexpr WayPlan silent{.hz = 0};

TEST(Join, FindsWrongClocksAtOtherTickRatesAndUnits) {
  MatchPlan plan = plan_with({{.name = "red", .tick_hz = 60},
                              {.name = "blue", .tick_hz = 144, .clock = {1.8e12 - 7.2e6, -2000}},
                              {.name = "green", .tick_hz = 7.5, .clock = {-4000, 300}}});
  plan.units_per_meter = 32;
  plan.string_ids = true;
  const Joined match = expect_true_links(plan);
  EXPECT_EQ(match.warnings, "");
  EXPECT_EQ(match.main().name + " " + match.peers[1].name + " " + match.peers[2].name, "server blue green");
  EXPECT_NEAR(match.peer("blue").link.drift_ppm.value_or(0), -2000, 100);
}

TEST(Join, KeepsTenMinutesOfDriftInStep) {
  MatchPlan plan = plan_with({{.tick_hz = 1, .clock = {0, 20}, .up = {.hz = 2}, .down = {.hz = 2}}}, 600);
  plan.peers[0].tick_hz = 1;
  plan.speed = 1;
  const Joined match = expect_true_links(plan);
  EXPECT_NEAR(match.peers[1].last_ms(), match.main().last_ms(), 1);
}

TEST(Join, AllowsForLossDuplicatesAndReordering) {
  const WayPlan rough{.hz = 60, .jitter_ms = 30, .loss = 0.2, .doubled = 0.1};
  expect_true_links(plan_with({{.name = "red", .up = rough, .down = rough},
                               {.name = "blue", .up = {.hz = 60, .jitter_ms = 80}, .down = {.loss = 0.5}}},
                              8));
}

TEST(Join, AllowsForAJumpOfEitherClock) {
  for (const std::size_t jumper : {0, 1}) {
    for (const double jump_ms : {-400, 5000}) {
      SCOPED_TRACE(fmt::format("peer {} by {} ms", jumper, jump_ms));
      MatchPlan plan = plan_with({{}}, 12);
      plan.peers[jumper].clock.jump_at_s = 6;
      plan.peers[jumper].clock.jump_ms = jump_ms;
      const Joined match = expect_true_links(plan);
      EXPECT_NEAR(match.peers[1].last_ms(), match.main().last_ms(), 3);
      EXPECT_TRUE(has(match.peers[1].clock_text(), "jumped"));
      EXPECT_FALSE(match.peers[1].link.drift_ppm);
    }
  }
}

TEST(Join, PairsKeysThatWrapAround) {
  const WayPlan wraps{.loss = 0.1, .doubled = 0.05, .keys = 32};
  const Joined match =
      expect_true_links(plan_with({{.name = "red", .clock = {0, 2000}, .up = wraps, .down = wraps},
                                   {.name = "crashes", .up = wraps, .down = wraps, .to_s = 4},
                                   {.name = "logs-late", .up = wraps, .down = wraps, .log_from_s = 4.5}},
                                  10));
  Progress progress;
  const Traffic traffic = Traffic::of(match, progress);
  ASSERT_EQ(traffic.flows.size(), 6U);
  for (const Flow& flow : traffic.flows) EXPECT_NEAR(flow.median_ms.value_or(0), 42, 3);
}

TEST(Join, WarnsIfNothingTellsWhichWrapIsRight) {
  MatchPlan plan = plan_with({{.up = {.keys = 32}, .down = {.keys = 32}, .to_s = 4}}, 8);
  plan.speed = 0;
  EXPECT_TRUE(has(expect_true_links(plan).warnings, "the keys of the messages of red wrap around"));
}

TEST(Join, PairsKeysThatAreSentAgain) {
  const WayPlan thrice{.hz = 15, .jitter_ms = 8, .loss = 0.2, .copies = 3};
  expect_true_links(
      plan_with({{.name = "red", .up = thrice}, {.name = "blue", .up = thrice, .down = thrice}}));
}

TEST(Join, TakesNoClockFromKeysThatNameNoMessage) {
  const Joined match = expect_honest_links(plan_with({{.up = {.keys = 1}, .down = {.keys = 2}}}));
  EXPECT_FALSE(match.peers[1].link.offset_ms || match.peers[1].link.rtt_ms || match.peers[1].link.loss);
}

TEST(Join, WidensItsErrorForTimesThatAreOnlyATicks) {
  for (std::uint64_t seed = 1; seed <= 4; ++seed) {
    MatchPlan plan = plan_with({{.name = "red", .tick_hz = 60, .from_s = 0.007, .timed = false},
                                {.name = "blue",
                                 .tick_hz = 20,
                                 .up = {.hz = 20},
                                 .down = {.hz = 20},
                                 .from_s = 0.013,
                                 .polls = true}},
                               3, seed);
    plan.peers[0].timed = seed % 2 == 0;
    plan.peers[0].polls = seed > 2;
    const Joined match = expect_honest_links(plan);
    for (const MatchPeer& peer : match.peers) {
      EXPECT_LT(peer.link.error_ms.value_or(NAN), 70) << peer.name;
      EXPECT_TRUE(peer.link.steady);
    }
  }
}

TEST(Join, GoesByTheFramesIfMessagesAreStampedByAnotherClock) {
  EXPECT_TRUE(expect_honest_links(plan_with({{.stamps_ahead_ms = 1.8e12}})).peers[1].link.offset_ms);
}

TEST(Join, TakesAClientThatJoinsLateOrCrashes) {
  const Joined match = expect_true_links(plan_with(
      {{.name = "late", .clock = {0, 500}, .from_s = 4}, {.name = "crashed", .to_s = 3, .torn = true}}, 8));
  EXPECT_TRUE(has(match.warnings, "crashed.jsonl: the recording is incomplete"));
  EXPECT_EQ(match.peer("late").tick_with(match.main(), Tick{20}), std::nullopt);
  EXPECT_EQ(match.peer("late").tick_with(match.main(), Tick{101}), Tick{31});
  EXPECT_EQ(match.peer("crashed").tick_with(match.main(), Tick{100}), std::nullopt);
}

TEST(Join, NamesALogThatIsMissing) {
  const MadeMatch made(plan_with({{.name = "red"}, {.name = "blue", .clock = {9000}}}));
  for (const std::string gone : {"red", "server"}) {
    const Scratch folder;
    made.write(folder.path());
    std::filesystem::remove(folder / (gone + ".jsonl"));
    const Joined match(folder.path());
    EXPECT_EQ(match.missing, std::vector{gone});
    EXPECT_TRUE(has(match.warnings, "a log may be missing"));
    EXPECT_EQ(match.main().name, gone == "red" ? "server" : "blue");
    EXPECT_EQ(match.peers[1].link.offset_ms.has_value(), gone == "red");
    // Without the server, two clients are still lined up by what they drew.
    EXPECT_NEAR(match.peers[1].first_ms(), match.main().first_ms(), 20);
  }
}

TEST(Join, TakesPeersWithNoServerAndOneReachedThroughAnother) {
  const Joined match =
      expect_true_links({.peers = {{.name = "ann", .role = "peer", .clock = {500}},
                                   {.name = "cy", .role = "peer", .clock = {-3.6e6, 800}},
                                   {.name = "bob", .role = "peer", .clock = {1.8e12}, .partner = 1}}});
  EXPECT_EQ(match.peer("bob").link.partner, "cy");
  EXPECT_GT(match.peer("bob").link.error_ms, match.peer("cy").link.error_ms);
}

TEST(Join, LinesUpPeersWithoutMessagesByTheirTicks) {
  const Joined match = expect_honest_links({.peers = {{.name = "ann", .role = "peer", .tick_hz = 60},
                                                      {.name = "bob",
                                                       .role = "peer",
                                                       .tick_hz = 60,
                                                       .clock = {9000},
                                                       .up = silent,
                                                       .down = silent,
                                                       .from_s = 0.1}}});
  EXPECT_EQ(match.peers[1].link.basis, ClockBasis::ticks);
  EXPECT_FALSE(match.peers[1].link.rtt_ms || match.peers[1].link.loss);
}

TEST(Join, BoundsAClockByWhatElseTheLogsShare) {
  const Joined match = expect_honest_links(
      plan_with({{.name = "shoots", .clock = {0, 2000}, .up = silent, .down = silent, .fire_hz = 2},
                 {.name = "sends", .clock = {77}, .up = {.delay_ms = 90}, .down = silent, .behind_ms = 200},
                 {.name = "predicts", .up = {.delay_ms = 200}, .down = silent, .behind_ms = -200, .drawn = 1},
                 {.name = "listens", .up = silent, .down = {.loss = 0.2}},
                 {.name = "watches", .up = silent, .down = silent}}));
  for (const char* name : {"shoots", "sends"}) {
    EXPECT_EQ(match.peer(name).link.basis, ClockBasis::records) << name;
    EXPECT_LT(match.peer(name).link.error_ms.value_or(NAN), 300) << name;
  }
  for (const char* name : {"predicts", "listens", "watches"}) {
    EXPECT_FALSE(match.peer(name).link.offset_ms || match.peer(name).link.rtt_ms) << name;
    EXPECT_TRUE(has(match.warnings, fmt::format("the clock of {} cannot be told", name)));
  }
  EXPECT_NEAR(match.peer("listens").link.loss.value_or(0), 0.2, 0.1);
  EXPECT_NEAR(match.peer("watches").first_ms(), match.main().first_ms() - 120, 10);
}

TEST(Join, BoundsADriftingClockWithoutMessages) {
  for (const double ppm : {-2000, 2000}) {
    MatchPlan plan =
        plan_with({{.tick_hz = 10, .clock = {0, ppm}, .up = silent, .down = silent, .fire_hz = 0.3}}, 120);
    plan.peers[0].tick_hz = 10;
    const Joined match = expect_honest_links(plan);
    ASSERT_TRUE(match.peers[1].link.offset_ms);
    EXPECT_NEAR(match.peers[1].last_ms(), match.main().last_ms(), *match.peers[1].link.error_ms);
  }
}

}  // namespace
}  // namespace tickscope::test
