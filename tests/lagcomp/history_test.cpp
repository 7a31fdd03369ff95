#include "tickscope/lagcomp/history.h"

#include <gtest/gtest.h>

#include "engine/lagcomp/moment.h"
#include "tests/support/files.h"
#include "tickscope/model/error.h"
#include "tickscope/model/frame_builder.h"
#include "tickscope/model/random.h"

namespace tickscope {
namespace {

TEST(Rewind, EachPolicyAsksForItsOwnTime) {
  Shot shot{.rtt_ms = 100, .interp_ms = 50, .view_ms = 4830};
  const auto requested = [&](const Policy& policy) {
    return choose_rewind(shot, policy, 5000, 0).requested_ms;
  };
  EXPECT_EQ(requested({TimeSource::view}), 4830);
  EXPECT_EQ(requested({TimeSource::full_rtt}), 4850);
  EXPECT_EQ(requested({TimeSource::half_rtt}), 4900);
  EXPECT_EQ(requested({TimeSource::none}), 5000);
  EXPECT_EQ(requested({.offset_ms = -7}), 4823);
  EXPECT_EQ(requested({.tolerance_ms = 20}), 4830);
  EXPECT_EQ(requested({.tolerance_ms = 19}), 4850);
  shot.view_ms.reset();
  EXPECT_EQ(requested({}), 4850);
}

TEST(Rewind, TheTightestBoundClampsAndIsNamed) {
  const auto used = [](const Policy& policy, double first_ms = 0) {
    const Rewind rewind = choose_rewind({.rtt_ms = 300, .interp_ms = 100}, policy, 5000, first_ms);
    return std::pair(rewind.used_ms, rewind.clamp);
  };
  EXPECT_EQ(used({.max_rewind_ms = 400}), std::pair(4600.0, Clamp::none));
  EXPECT_EQ(used({.max_rewind_ms = 200, .history_ms = 300}), std::pair(4800.0, Clamp::max_rewind));
  EXPECT_EQ(used({.max_rewind_ms = 300, .history_ms = 200}), std::pair(4800.0, Clamp::history));
  EXPECT_EQ(used({.max_rewind_ms = 300}, 4900), std::pair(4900.0, Clamp::first_frame));
  EXPECT_EQ(used({.offset_ms = 401}), std::pair(5000.0, Clamp::future));
}

/// A circle that starts at x = 10, and a ray along x that so measures where it is.
class Runner : public testing::Test {
 protected:
  static constexpr BodyId runner{1};
  void start(bool rewind = true) {
    frames.spawn({.id = runner, .position = {10, 0}, .rewind = rewind, .shapes = {Shape::circle(1)}});
    history.push(frames.frame());
    frames.begin(Tick{1}, 100);
  }
  void arrive_at(float x) {
    frames.move(runner, {{x, 0}});
    history.push(frames.frame());
  }
  double distance_at(double time_ms) const {
    return history.cast(ray_between({0, 0}, {50, 0}), time_ms).value_or(Hit{.distance = -1}).distance;
  }

  FrameBuilder frames;
  History history;
};

TEST_F(Runner, IsBlendedBetweenTicksAndHeldPastTheEnds) {
  start();
  arrive_at(20);
  EXPECT_EQ(distance_at(25), 11.5);
  EXPECT_EQ(distance_at(-25), 9);
  EXPECT_EQ(distance_at(125), 19);
}

TEST_F(Runner, HoldsItsPoseBeforeATeleport) {
  start();
  frames.teleport(runner);
  arrive_at(20);
  EXPECT_EQ(distance_at(99), 9);
  EXPECT_EQ(distance_at(100), 19);
}

TEST_F(Runner, HoldsItsPoseBeforeARespawn) {
  start();
  frames.despawn(runner);
  frames.spawn({.id = runner, .shapes = {Shape::circle(2)}});
  arrive_at(20);
  EXPECT_EQ(distance_at(99), 9);
  EXPECT_EQ(distance_at(100), 18);
}

TEST_F(Runner, KeepsItsOldShapeUntilTheTickOfAReshape) {
  start();
  frames.reshape(runner, {Shape::circle(3)});
  arrive_at(20);
  EXPECT_EQ(distance_at(50), 14);
  EXPECT_EQ(distance_at(100), 17);
}

TEST_F(Runner, IsTestedAtThePresentIfItIsNotRewound) {
  start(false);
  arrive_at(20);
  EXPECT_EQ(distance_at(0), 19);
}

TEST_F(Runner, TheRingKeepsJustTheHistoryAndRefusesATimeThatGoesBack) {
  EXPECT_FALSE(history.judge({}).hit);
  start();
  for (int tick = 1; tick <= 30; ++tick) {
    frames.begin(Tick{tick}, tick * 100);
    arrive_at(10 + tick);
  }
  EXPECT_EQ(history.size(), 11U);
  EXPECT_EQ(distance_at(2050), 29.5);
  frames.begin(Tick{31}, 2999);
  EXPECT_THROW(arrive_at(0), InputError);
}

void stir(FrameBuilder& frames, BodyId id, Random& random) {
  const Vec2 somewhere = narrow({random.between(-6, 6), random.between(-6, 6)});
  if (frames.frame().def_of(id) != nullptr && random.chance(0.005)) frames.despawn(id);
  if (frames.frame().def_of(id) == nullptr) {
    if (random.chance(0.5))
      frames.spawn(
          {.id = id, .position = somewhere, .rewind = random.chance(0.8), .shapes = {Shape::box({2, 0.5F})}});
    return;
  }
  if (random.chance(0.005)) frames.teleport(id);
  if (random.chance(0.005)) frames.reshape(id, {Shape::circle(0.5F, {1, 0})});
  frames.move(id, {frames.state(id).pose.position * 0.9F + somewhere * 0.4F, somewhere.x});
}

TEST(History, EqualsCastingAtAMomentOfAllTheFrames) {
  Random random(4);
  History history({.history_ms = 300});
  FrameBuilder frames;
  std::vector<Frame> all;
  int hits = 0;
  for (int tick = 0; tick < 600; ++tick) {
    // The ticks come ever faster, so the ring must grow while it is wrapped round.
    frames.begin(Tick{tick}, frames.frame().time_ms + random.between(1, 80 - tick / 8.0));
    for (std::uint32_t id = 1; id <= 12; ++id) stir(frames, BodyId{id}, random);
    history.push(all.emplace_back(frames.frame()));
    for (int i = 0; i < 5; ++i) {
      const Shot shot{.origin = {-12, 0},
                      .direction = narrow({1, random.between(-0.6, 0.6)}),
                      .range = 30,
                      .rtt_ms = random.between(0, 400)};
      const Judgement judged = history.judge(shot);
      std::size_t at = all.size() - 1;
      while (all[at].time_ms > judged.rewind.used_ms) --at;
      Moment moment(Between::at(all[at], all[std::min(at + 1, all.size() - 1)], judged.rewind.used_ms));
      moment.pin_unrewound(all.back());
      const auto expected = cast(server_ray(shot), moment.targets());
      ASSERT_EQ(judged.hit.has_value(), expected.has_value()) << tick;
      if (!expected) continue;
      ASSERT_EQ(judged.hit->body, expected->body);
      ASSERT_EQ(judged.hit->distance, expected->distance);
      ++hits;
    }
  }
  EXPECT_GT(hits, 500);
}

TEST(History, TheManualsExampleHits) {
  // clang-format off
// example begins
const BodyId red{1};
const BodyId blue{2};
FrameBuilder frames;
History history;  // The default policy.

frames.spawn({.id = red, .kind = BodyKind::dynamic, .shapes = {Shape::circle(0.3F)}});
frames.spawn({.id = blue, .kind = BodyKind::dynamic, .shapes = {Shape::circle(0.3F)}});
for (int tick = 0; tick <= 30; ++tick) {  // The server's loop, at 100 Hz.
  frames.begin(Tick{tick}, tick * 10.0);
  frames.move(blue, {.position = {10, 0.1F * (tick - 10)}});
  history.push(frames.frame());
}

// Blue is now 2 m out of the line of fire, but red saw it 200 ms ago.
const Judgement verdict = history.judge(
    {.shooter = red, .origin = {0, 0}, .direction = {1, 0}, .range = 50, .rtt_ms = 100, .interp_ms = 100});
// example ends
  // clang-format on
  ASSERT_TRUE(verdict.hit);
  EXPECT_EQ(verdict.hit->body, blue);
  EXPECT_NEAR(verdict.hit->distance, 9.7, 1e-6);
  EXPECT_EQ(verdict.rewind.used_ms, 100);

  const std::string source = test::read_all(TICKSCOPE_SOURCE_DIR "/tests/lagcomp/history_test.cpp");
  const std::size_t begin = source.find('\n', source.find("// example begins"));
  const std::string example = source.substr(begin, source.find("// example ends") - begin);
  EXPECT_NE(test::read_all(TICKSCOPE_SOURCE_DIR "/docs/guides/add-lag-compensation.md").find(example),
            std::string::npos);
}

}  // namespace
}  // namespace tickscope
