// Pellets and lost shots in the real window.
#include "tests/support/armoury.h"
#include "tests/window/steps.h"

namespace tickscope::test {
namespace {

TEST(ShotKindsWindow, APelletRowOpensAndItsDiagramHasTheRealMessages) {
  Desktop desktop(1440, 900);
  desktop.launch({armoury::write_logs(desktop.folder, armoury::pellets())});
  desktop.wait("the dispute", includes("outcome", "denied"));
  desktop.click("Shots");
  wait_to_read(desktop,
               {"denied 1/3 Wrong time", "1 of 3 hit on the shooter's screen", "1 of 3 hit on the server",
                "Its message, attack 7, arrived in 50 ms.", "At a range of 4.7 m"});
  EXPECT_FALSE(desktop.seen().shows("shot 3"));

  desktop.click("bundle 1");
  desktop.click("shot 3");
  desktop.wait("the third pellet", equals("shot", 3));
  desktop.click("bundle 1");
  desktop.wait("the row to close", [](const Seen& now) { return !now.shows("shot 3"); });
  desktop.click("pellet 1");
  desktop.wait("the row to open on the pellet",
               [](const Seen& now) { return now.number("shot") == 2 && now.shows("shot 2"); });
  desktop.screenshot("pellets");

  // The diagram starts 202 ms before the arrival, so this is near the shooter's view.
  desktop.click("pellet 0");
  desktop.wait("the first pellet", equals("shot", 1));
  desktop.click("time diagram", 0.27, 0.3);
  wait_to_read(desktop, {"ms hits near.", "1 of 3 hit with this rewind"});
}

TEST(ShotKindsWindow, AShotThatNeverArrivedEndsInACross) {
  Desktop desktop;
  desktop.launch({armoury::write_logs(desktop.folder, armoury::lost())});
  wait_to_read(desktop, {"Its message, attack 7, was lost.", "never arrived"});
  Area between_the_lines = desktop.wait_idle().area_of("time diagram");
  between_the_lines.top += between_the_lines.height() * 2 / 5;
  const Patch journey = desktop.picture().find(0xF4717AU, between_the_lines, 30);
  EXPECT_GT(journey.height(), between_the_lines.height() / 4);
  EXPECT_GT(journey.left, between_the_lines.x());
  desktop.screenshot("lost-shot");
}

}  // namespace
}  // namespace tickscope::test
