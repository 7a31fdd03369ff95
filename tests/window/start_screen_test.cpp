// The start screen's groups of demos, in the real window.
#include <gtest/gtest.h>

#include "engine/games/games.h"
#include "tests/window/steps.h"

namespace tickscope::test {
namespace {

TEST(StartScreen, ShowsEachComplaintsDemosAloneAndAllOfThemWithinTheSmallestScreen) {
  Desktop desktop;
  desktop.launch();
  for (const auto& [complaint, tab] : {std::pair{Complaint::pulled_back, "pulled back demos"},
                                       {Complaint::desynced, "desync demos"},
                                       {Complaint::stutter, "stutter demos"},
                                       {Complaint::physics, "physics demos"},
                                       {Complaint::hit, "hit demos"}}) {
    const std::vector<BundledScene> all = bundled_scenes();
    const std::string first = std::ranges::find(all, complaint, &BundledScene::complaint)->name;
    desktop.click(tab);
    const Seen now = desktop.wait(first, [&](const Seen& seen) { return seen.shows(first); });
    for (const BundledScene& demo : all) {
      if (demo.complaint == Complaint::none) continue;
      ASSERT_EQ(now.shows(demo.name), demo.complaint == complaint) << demo.name;
      if (demo.complaint != complaint) continue;
      EXPECT_LE(now.area_of(demo.name).bottom, 720) << demo.name;
      EXPECT_TRUE(now.reads(demo.title) && now.reads(demo.description)) << demo.name;
    }
  }
}

TEST(StartScreen, OpensAMatchOnItsFindingAndKeepsItsGroupForTheReturn) {
  Desktop desktop;
  desktop.launch();
  desktop.click("pulled back demos");
  desktop.click("fault-replay-walls");
  const Seen opened = desktop.wait(
      "the correction", [](const Seen& now) { return now.reads("at which its first pass stopped"); });
  EXPECT_EQ(opened.number("peers"), 7);
  desktop.key("ctrl+w");
  desktop.wait("the same group", [](const Seen& now) { return now.shows("fault-wrong-ack"); });
}

}  // namespace
}  // namespace tickscope::test
