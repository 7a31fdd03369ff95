// A correction in the real window.
#include "tests/window/steps.h"

namespace tickscope::test {
namespace {

TEST(CorrectionWindow, ShowsThePathsAndStepsInputByInput) {
  Desktop desktop;
  ASSERT_EQ(run_tickscope({"record", "fault-replay-walls", "-o", desktop.folder / "logs/", "--ticks", "1200"})
                .status,
            0);
  desktop.launch({"logs"});
  wait_to_read(desktop, {"The client's replay skipped"});
  desktop.wait_idle();
  // It opens on one of the many corrections, and not on the one shot that the fault spoiled.
  wait_to_read(desktop, {"Bad replay", "at which its first pass stopped"});
  for (const char* path : {"Predicted", "The server's path", "Correction and replay", "The snap"})
    desktop.wait(path, includes("legend", path));
  const Seen opened =
      desktop.wait("the table", [](const Seen& now) { return now.shows("first difference"); });
  desktop.wait_idle();
  desktop.screenshot("correction");

  desktop.key("Next");
  desktop.wait("the next input", reaches("tick", opened.number("tick") + 1));
  desktop.click("first difference");
  desktop.wait("the first difference again", equals("tick", opened.number("tick")));

  desktop.click("Corrections");
  desktop.wait("each player's figures", [](const Seen& now) { return now.shows("corrected players"); });
  desktop.screenshot("corrections-tab");
}

}  // namespace
}  // namespace tickscope::test
