// A match of peers in the real window: its desync, its passes and its rollback lanes.
#include "tests/support/rollback_match.h"
#include "tests/window/steps.h"

namespace tickscope::test {
namespace {

TEST(DesyncWindow, OpensOnTheFirstDifferenceAndLeadsToThePassAtFault) {
  Desktop desktop;
  write_rollback_match({.fault = "not_restored", .peers = 3}, desktop.folder / "peers");
  desktop.launch({"peers"});
  desktop.wait("the desync", equals("tick", 30));
  wait_to_read(desktop, {"Desync at tick 30: Not restored", "The odd one out is b.",
                         "Tick 30: 1 value differs", "The inputs that led here"});
  desktop.screenshot("desync-odd-one");

  desktop.click("desync passes");
  desktop.wait("the restored state", equals("tick", 29));
  wait_to_read(desktop, {"not as saved", "going back from 32 to 29", "b, tick 29."});
  desktop.wait("its legend", includes("legend", "As saved"));
  desktop.key("Right");
  wait_to_read(desktop, {"Passes over tick 30"});
  desktop.click("pass 0");
  wait_to_read(desktop, {"rolled back. Esc goes back.", "guessed"});
  desktop.wait("its legend", includes("legend", "The final pass"));
  desktop.screenshot("desync-passes");
  desktop.key("Escape");
  desktop.wait("the world again", [](const Seen& now) { return !now.reads("Esc goes back."); });
}

TEST(DesyncWindow, ShowsTheManualsDemo) {
  Desktop desktop;
  ASSERT_EQ(run_tickscope({"record", "desync-not-restored", "-o", desktop.folder / "duel/", "--ticks", "600"})
                .status,
            0);
  desktop.launch({"duel"});
  wait_to_read(desktop, {"Not restored", "Red boost", "Red differs"});
  desktop.wait_idle();
  desktop.screenshot("desync");
}

TEST(DesyncWindow, AMatchInSyncSaysSoAndItsLanesLeadToItsRollbacks) {
  Desktop desktop;
  write_rollback_match({}, desktop.folder / "peers");
  desktop.launch({"peers"});
  wait_to_read(desktop, {"In sync", "from tick 0 to 58"});
  desktop.point_at("a rollback of peer 1");
  wait_to_read(desktop, {"b rolled back 3 ticks"});
  desktop.click("a rollback of peer 1");
  wait_to_read(desktop, {"as saved", "restored. Esc goes back."});
  desktop.screenshot("desync-in-sync");
}

TEST(DesyncWindow, AServersMatchHasNoSuchTabs) {
  Desktop desktop;
  desktop.launch({data_path("matches/attack-clean-1")});
  const Seen seen = desktop.wait("the match", [](const Seen& now) { return now.shows("Peers"); });
  EXPECT_FALSE(seen.shows("Desync") || seen.shows("Passes") || seen.reads("Desync"));
}

}  // namespace
}  // namespace tickscope::test
