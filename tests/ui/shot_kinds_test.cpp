// What the window works out about a selected shot of each kind.
#include "engine/analysis/shots/messages.h"
#include "tests/support/armoury.h"
#include "tests/ui/session_fixture.h"

namespace tickscope::ui {
namespace {

namespace armoury = test::armoury;

class ShotKinds : public SessionFixture {
 protected:
  const ShotFocus& study(const armoury::Plan& plan) {
    open(armoury::write_logs(scratch, plan));
    workspace().selection.select(current().shots, 0);
    return selected_shot()->focus();
  }
  ShotMessages journeys(const ShotFocus& focus) const {
    const OpenMatch& match = current().match;
    return ShotMessages::of(match.messages()->traffic, 0, 1, match->main().link.clock, focus.shot,
                            focus.window);
  }
};

TEST_F(ShotKinds, APelletComesWithItsFanWhichFollowsATrialRewind) {
  const ShotFocus& focus = study(armoury::pellets());
  const auto hits = [&] {
    std::string text;
    for (const Pellet& pellet : focus.fan)
      text += fmt::format(" {}{}", pellet.client_hit ? "c" : "-", pellet.server_hit ? "s" : "-");
    return text;
  };
  EXPECT_EQ(hits(), " c- -s --");
  EXPECT_LT(focus.whole_bounds().low.y, -1) << "the third pellet is in view";
  selected_shot()->try_rewind(1000);
  EXPECT_EQ(hits(), " cs -- --");
}

TEST_F(ShotKinds, TheRangeIsTheTargetsAndNotTheWalls) {
  const ShotFocus& focus = study(armoury::pellets());
  EXPECT_NEAR(focus.verdict.distance.value(), 20, 0.01);
  EXPECT_NEAR(focus.target_range().value(), 4.74, 0.01);
}

TEST_F(ShotKinds, AProjectileThatSteppedOverHasThatStepAndNoStrike) {
  const ShotFocus& focus = study(armoury::stepped_over());
  EXPECT_EQ(focus.step_over(), (std::array<Vec2d, 2>{{{-4, 0}, {-6, 0}}}));
  EXPECT_TRUE(focus.trace(Side::server).strikes.empty());
  EXPECT_EQ(focus.trace(Side::client).strikes.size(), 1U);
  EXPECT_TRUE(workspace().selection.spans(Tick{armoury::fire_tick + 5})) << "it is still in flight";
}

TEST_F(ShotKinds, ATrialRewindMakesASwingHit) {
  const ShotFocus& focus = study(armoury::swing());
  EXPECT_NEAR(focus.approach(Side::server).value().gap, 0.1, 0.001);
  selected_shot()->try_rewind(1000);
  EXPECT_EQ(focus.trace(Side::server).strikes.size(), 1U);
}

TEST_F(ShotKinds, TheJourneysAreTheLoggedMessages) {
  const ShotMessages real = journeys(study(armoury::piercing()));
  std::vector<long> drawn;
  for (const ShotMessages::Trip& trip : real.down) {
    if (trip.drawn) drawn.insert(drawn.end(), {std::lround(trip.sent_ms), std::lround(trip.received_ms)});
  }
  EXPECT_EQ(drawn, (std::vector<long>{1000, 1030, 1050, 1080}));
  EXPECT_TRUE(real.carrier_has_key);
  EXPECT_NEAR(real.carrier.value().received_ms, 1150, 1) << "the move that left with it came at 1130";
}

TEST_F(ShotKinds, AMessageOfARareKindIsNoSnapshotThoughItIsTheOnlyOneInView) {
  const ShotFocus& focus = study(armoury::piercing());
  Flow down{.from = 0, .to = 1};
  for (const auto& [sent_ms, kind] : {std::pair<double, std::uint16_t>{0, 1}, {100, 1}, {1000, 0}})
    down.journeys.push_back(
        {{.sent_ms = sent_ms, .received_ms = sent_ms + 30, .kind = kind}, Delivery::arrived});
  const ShotMessages seen =
      ShotMessages::of({{down}, {"ping", "snapshot"}, {}}, 0, 1, {}, focus.shot, focus.window);
  ASSERT_EQ(seen.down.size(), 1U);
  EXPECT_FALSE(seen.down[0].drawn);
}

TEST_F(ShotKinds, AShotThatNeverArrivedHasItsLostMessage) {
  EXPECT_EQ(journeys(study(armoury::lost())).carrier.value().delivery, Delivery::lost);
}

TEST_F(ShotKinds, WithNoMessageOfItsKeyTheCarrierIsTheFirstAfterTheFire) {
  ShotFocus focus = study(armoury::piercing());
  focus.shot.attack.key = Key::of(std::string("other"));
  const ShotMessages real = journeys(focus);
  EXPECT_FALSE(real.carrier_has_key);
  EXPECT_NEAR(real.carrier.value().sent_ms, 1100, 1);
}

}  // namespace
}  // namespace tickscope::ui
