// A stall in the real window.
#include "tests/support/stutter_match.h"
#include "tests/window/steps.h"

namespace tickscope::test {
namespace {

TEST(StutterWindow, AMatchOpensOnItsStallWithBothPathsAndTheLostSnapshots) {
  constexpr unsigned drawn_color = 0xFFB13DU;
  Desktop desktop;
  StutterMatch({.jitter_ms = 0, .outage = StutterPlan::Outage::lost}).write(desktop.folder / "lossy");
  desktop.launch({"lossy"});
  wait_to_read(desktop, {"Stall: snapshots lost", "8 snapshots were lost", "A body stood still", "Lost"});
  desktop.wait("the true path", includes("legend", "The server's path"));
  const Seen opened = desktop.wait("the client's screen", includes("legend", "client0's screen"));
  EXPECT_FALSE(opened.reads("Shrink it"));
  desktop.wait_idle();
  EXPECT_GT(desktop.find(drawn_color, "picture plot").count, 30);
  EXPECT_GT(desktop.find(drawn_color, "viewport").count, 100);
  desktop.screenshot("stall");

  desktop.click("picture plot", 0.9);
  desktop.wait("a later tick", reaches("tick", opened.number("tick") + 8));
  desktop.key("shift+b");
  desktop.wait("both screens", [](const Seen& now) { return now.reads("server, tick"); });
}

}  // namespace
}  // namespace tickscope::test
