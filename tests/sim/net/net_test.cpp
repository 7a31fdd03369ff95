#include <gtest/gtest.h>

#include "engine/sim/net/link.h"
#include "engine/sim/net/remote_view.h"

namespace tickscope {
namespace {

/// One body that goes along x at 10 m/s.
FrameRef snapshot_at(double time_ms, Tick jumped = {}) {
  Layout layout{{LayoutBody::spawned(std::make_shared<const BodyDef>(), jumped)}};
  return std::make_shared<const Frame>(
      Frame{.time_ms = time_ms,
            .layout = std::make_shared<const Layout>(std::move(layout)),
            .states = {{.pose = {{static_cast<float>(time_ms / 100), 0}}, .velocity = {10, 0}}}});
}

float drawn_x(const RemoteView& view, double time_ms) {
  return view.picture(time_ms).states[0].pose.position.x;
}

TEST(Link, APacketTakesHalfTheRoundTrip) {
  Link<int> link{Random(1)};
  link.send(7, 10, {.rtt_ms = 45});
  EXPECT_FALSE(link.receive(32));
  const auto delivery = link.receive(40);
  ASSERT_TRUE(delivery);
  EXPECT_EQ(delivery->arrival_ms, 32.5);
  EXPECT_EQ(delivery->packet, 7);
  EXPECT_FALSE(link.receive(1000));
}

TEST(Link, JitterReordersWithinItsBoundsAndLossDropsItsShare) {
  Link<int> link{Random(1)};
  for (int sent_ms = 0; sent_ms < 20'000; sent_ms += 10) link.send(sent_ms, sent_ms, {100, 30, 0.2});
  int arrived = 0;
  int overtaken = 0;
  Link<int>::Delivery last;
  while (const auto delivery = link.receive(1e9)) {
    EXPECT_NEAR(delivery->arrival_ms - delivery->packet, 50, 30);
    EXPECT_GE(delivery->arrival_ms, last.arrival_ms);
    ++arrived;
    overtaken += delivery->packet < last.packet ? 1 : 0;
    last = *delivery;
  }
  EXPECT_NEAR(arrived, 1600, 60);
  EXPECT_GT(overtaken, 100);
}

TEST(Link, NothingArrivesBeforeItIsSent) {
  Link<int> link{Random(1)};
  for (int i = 0; i < 50; ++i) link.send(i, 100, {0, 500, 0});
  EXPECT_FALSE(link.receive(99));
  EXPECT_TRUE(link.receive(100));
}

TEST(RemoteView, BlendsTheSnapshotsThatCameInWhateverOrder) {
  RemoteView view(snapshot_at(0), 20, 100);
  view.receive(snapshot_at(150), 170);
  view.receive(snapshot_at(50), 70);
  view.receive(snapshot_at(50), 70);
  view.advance(200, 100);
  EXPECT_EQ(view.view_ms(), 80);
  EXPECT_FLOAT_EQ(drawn_x(view, 80), 0.8F);
  EXPECT_EQ(view.picture(80).time_ms, 80);
}

TEST(RemoteView, CoastsBrieflyWhenStarved) {
  const RemoteView view(snapshot_at(0), 20, 100);
  EXPECT_FLOAT_EQ(drawn_x(view, 40), 0.4F);
  EXPECT_FLOAT_EQ(drawn_x(view, 5000), 1);
}

TEST(RemoteView, DoesNotBlendAcrossARespawn) {
  RemoteView view(snapshot_at(0), 20, 100);
  view.receive(snapshot_at(50, Tick{2}), 70);
  EXPECT_EQ(drawn_x(view, 40), 0);
  EXPECT_EQ(drawn_x(view, 50), 0.5F);
}

TEST(RemoteView, FollowsAChangedLinkWithoutJumpingOrRunningBackward) {
  RemoteView view(snapshot_at(0), 20, 100);
  for (int now_ms = 300; now_ms <= 3000; now_ms += 10) {
    const double before_ms = view.view_ms();
    view.receive(snapshot_at(now_ms - 300), now_ms);
    view.advance(now_ms, 50);
    if (now_ms == 300) continue;
    EXPECT_NEAR(view.view_ms() - before_ms, 10, 5.001);
  }
  EXPECT_NEAR(view.view_ms(), 3000 - 300 - 50, 0.1);
}

}  // namespace
}  // namespace tickscope
