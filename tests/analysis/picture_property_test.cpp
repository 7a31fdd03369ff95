// Faults of the picture that are planted at random rates, units and ids are found, and nothing else is.
#include "tests/analysis/pictures.h"

namespace tickscope::test {
namespace {

using Gait = StutterPlan::Motion;
using DrawStyle = StutterPlan::Style;

template <class T>
T one_of(Random& random, std::initializer_list<T> choices) {
  return choices.begin()[random.below(choices.size())];
}

/// A sound game. Its first two bodies never stop.
StutterPlan sound_plan(Random& random) {
  StutterPlan plan{.seed = random.next(), .server_hz = one_of(random, {20.0, 25.0, 30.0, 50.0, 60.0})};
  plan.ticks_per_snapshot = plan.server_hz < 50 ? 1 : one_of(random, {1, 2, 3});
  plan.client_hz = one_of(random, {30.0, 60.0, 75.0, 144.0, 240.0});
  plan.unevenness = one_of(random, {0.0, 0.1, 0.4});
  plan.units_per_meter = one_of(random, {1.0, 1.0, 32.0, 100.0});
  plan.grain = plan.units_per_meter == 1 ? one_of(random, {0.0001, 0.01}) : one_of(random, {0.001, 1.0});
  plan.string_ids = random.chance(0.5);
  plan.motions = {Gait::circle, Gait::circle, Gait::sway, Gait::stop_and_go,
                  Gait::bounce, Gait::shake,  Gait::rest};
  plan.delay_ms = random.between(5, 150);
  plan.jitter_ms = random.between(0, 15);
  plan.kind = one_of(random, {"snapshot", "state", "w"});
  plan.chatter = random.chance(0.5);
  plan.buffer_ms = plan.interval_ms() + plan.jitter_ms + random.between(5, 80);
  plan.predicts = random.chance(0.5);
  plan.event_ms = random.between(2000, 4000);
  plan.draws_early = plan.seed % 2 == 0;
  return plan;
}

/// `PICTURE_SEEDS` tries more.
void for_each_seed(const std::function<void(Random&, StutterPlan)>& check) {
  const char* wanted = std::getenv("PICTURE_SEEDS");
  for (int seed = 1; seed <= (wanted != nullptr ? std::stoi(wanted) : 20); ++seed) {
    Random random(seed);
    const StutterPlan plan = sound_plan(random);
    SCOPED_TRACE(
        fmt::format("seed {}: {} Hz, every {:.0f} ms, drawn at {} Hz, {} units a metre, rounded to {}", seed,
                    plan.server_hz, plan.interval_ms(), plan.client_hz, plan.units_per_meter, plan.grain));
    check(random, plan);
  }
}

/// Empty, and a failure, unless it is the only one.
std::optional<PictureFault> only_fault(const StutterPlan& plan, const std::string& expected) {
  const PictureReport report = picture_report(stutter_match(plan));
  EXPECT_EQ(kinds_and_reasons(report), expected) << messages_of(report);
  return report.faults.size() == 1 && kinds_and_reasons(report) == expected ? std::optional(report.faults[0])
                                                                            : std::nullopt;
}

TEST(PictureProperty, ASoundInterpolationGivesNothing) {
  for_each_seed([](Random& random, StutterPlan plan) {
    plan.jump = static_cast<StutterPlan::Jump>(random.below(5));
    plan.logs_sends = plan.logs_receives = random.chance(0.6);
    plan.motions.push_back(Gait::circle);
    plan.leaves_out = random.chance(0.5);
    only_fault(plan, "");
  });
}

TEST(PictureProperty, EasingAndExtrapolationGiveNothing) {
  for_each_seed([](Random& random, StutterPlan plan) {
    plan.jitter_ms = std::min(plan.jitter_ms, 5.0);
    plan.style = DrawStyle::ease;
    only_fault(plan, "");
    plan.style = DrawStyle::extrapolate;
    plan.buffer_ms = random.between(-40, 10);
    only_fault(plan, "");
  });
}

TEST(PictureProperty, AnOutageIsOneStallWithItsReasonAndTheBufferThatCoversIt) {
  for_each_seed([](Random& random, StutterPlan plan) {
    plan.outage_ms = plan.buffer_ms + random.between(120, 900);
    for (const auto& [outage, reason] : {std::pair{StutterPlan::Outage::lost, "lost"},
                                         {StutterPlan::Outage::late, "late"},
                                         {StutterPlan::Outage::unsent, "not_sent"}}) {
      plan.outage = outage;
      const std::optional<PictureFault> stall = only_fault(plan, std::string("stall ") + reason);
      if (!stall) continue;
      EXPECT_EQ(stall->count, 1);
      EXPECT_GE(stall->bodies.size(), 2);
      EXPECT_EQ(stall->wait->kind, plan.kind);
      EXPECT_NEAR(stall->buffer_ms.value_or(-100), plan.buffer_ms - plan.jitter_ms / 2, 25);
      StutterPlan cured = plan;
      // The figure counts from the usual arrival, and the plan's from the quickest.
      cured.buffer_ms = stall->wait->needed_ms + plan.jitter_ms;
      EXPECT_LT(cured.buffer_ms, plan.outage_ms + 2 * plan.interval_ms() + 2 * plan.jitter_ms + 5);
      cured.motions = {Gait::circle, Gait::circle};
      if (outage == StutterPlan::Outage::lost) only_fault(cured, "");
    }
  });
}

TEST(PictureProperty, AHitchIsNotBlamedOnTheLink) {
  for_each_seed([](Random& random, StutterPlan plan) {
    plan.outage = StutterPlan::Outage::hitch;
    plan.outage_ms = random.between(170, 800);
    if (const auto hitch = only_fault(plan, "stall hitch")) {
      EXPECT_NEAR(hitch->duration_ms, plan.outage_ms + 25, 26);
    }
  });
}

TEST(PictureProperty, ASteadyStutterIsOneFinding) {
  for_each_seed([](Random& random, StutterPlan plan) {
    plan.ticks_per_snapshot = static_cast<int>(std::ceil(plan.server_hz / one_of(random, {8.0, 10.0, 12.0})));
    plan.style = one_of(random, {DrawStyle::interpolate, DrawStyle::newest});
    plan.buffer_ms = random.between(0, plan.interval_ms() - 50);
    if (const auto stall = only_fault(plan, "stall short_buffer")) {
      EXPECT_GT(stall->count, 20);
      EXPECT_NEAR(stall->wait->interval_ms, plan.interval_ms(), 0.01);
      EXPECT_NEAR(stall->wait->needed_ms, plan.interval_ms(), plan.jitter_ms + 1);
    }
  });
}

TEST(PictureProperty, ABlendedJumpIsOneSmear) {
  for_each_seed([](Random& random, StutterPlan plan) {
    // A frame has to fall between the two snapshots.
    plan.ticks_per_snapshot =
        static_cast<int>(std::ceil(plan.server_hz / std::min(plan.client_hz / 2, 30.0)));
    plan.buffer_ms = plan.interval_ms() + 40;
    plan.blends_jumps = true;
    plan.motions[0] = one_of(random, {Gait::circle, Gait::rest, Gait::stop_and_go, Gait::bounce});
    plan.style = one_of(random, {DrawStyle::interpolate, DrawStyle::interpolate, DrawStyle::ease});
    plan.logs_sends = plan.logs_receives = random.chance(0.7);
    const std::size_t jump = random.below(4);
    plan.jump = static_cast<StutterPlan::Jump>(jump + 1);
    const std::array expected{"smear teleport", "smear respawn", "smear override", "smear jump"};
    if (const auto smear = only_fault(plan, expected[jump])) {
      EXPECT_EQ(smear->label, "runner 0");
      EXPECT_NEAR(smear->size / plan.units_per_meter, 11.85, 0.5);
    }
  });
}

TEST(PictureProperty, CorrectionsThatFightPredictionAreOneDither) {
  for_each_seed([](Random& random, StutterPlan plan) {
    plan.predicts = true;
    plan.pull_back = random.between(0.9, 1.5);
    if (const auto dither = only_fault(plan, "dither corrections")) {
      EXPECT_EQ(dither->label, "runner 7");
      EXPECT_GT(dither->count, 30);
    }
  });
}

TEST(PictureProperty, SnapshotsThatAreAppliedOutOfOrderDither) {
  for_each_seed([](Random&, StutterPlan plan) {
    plan.style = DrawStyle::last_to_arrive;
    plan.jitter_ms = 4 * plan.interval_ms();
    const PictureReport report = picture_report(stutter_match(plan));
    EXPECT_TRUE(has(kinds_and_reasons(report), "dither out_of_order")) << messages_of(report);
    EXPECT_FALSE(has(kinds_and_reasons(report), "dither unexplained")) << messages_of(report);
    EXPECT_LE(report.faults.size(), 8) << messages_of(report);
  });
}

}  // namespace
}  // namespace tickscope::test
