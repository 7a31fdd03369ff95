// Room and words in the real window: folding, panes, tooltips, labels and the size of text.
#include <regex>

#include "tests/support/duel.h"
#include "tests/support/yard.h"
#include "tests/window/steps.h"

namespace tickscope::test {
namespace {

TEST(Room, ThePanelsFoldAwayAndTheWorldFillsTheWindow) {
  Desktop desktop;
  duel::write_logs(desktop.folder);
  desktop.launch({"duel"});
  desktop.wait("the dispute", includes("outcome", "denied"));
  const auto world = [&](const char* what, const std::function<bool(const Area&)>& is) {
    desktop.wait(what, [&](const Seen& now) { return now.shows("viewport") && is(now.area_of("viewport")); });
  };
  desktop.key("F11");
  world("the whole window",
        [](const Area& area) { return area.left == 0 && area.right == 1279 && area.bottom == 719; });
  desktop.click("world only");
  desktop.key("ctrl+1");
  world("no left panel", [](const Area& area) { return area.left < 10 && area.right < 1000; });
  desktop.click("right panel");
  desktop.key("ctrl+2");
  world("only the transport", [](const Area& area) { return area.right > 1270 && area.bottom > 660; });
  EXPECT_TRUE(desktop.seen().shows("play"));
  ask_for(desktop, "list shots");
  desktop.point_at("shot 1");
}

TEST(Room, SideBySideFramesTheImpactInEachPane) {
  Desktop desktop;
  duel::write_logs(desktop.folder);
  desktop.launch({"duel"});
  desktop.wait("the dispute", includes("outcome", "denied"));
  desktop.key("ctrl+2");
  desktop.key("b");
  desktop.point_at("pane 2");
  const Area pane = desktop.wait("a rest", holds("idle")).area_of("pane 2");
  constexpr unsigned present_fill = 0x444950U;
  desktop.wait("the target, large", [&](const Seen&) {
    const Patch target = desktop.picture().find(present_fill, pane, 2);
    return target.count > 1000 && target.left < (pane.left + pane.right) / 2 &&
           target.right > (pane.left + pane.right) / 2;
  });
}

TEST(Room, ANameThatIsCutOffIsWholeInATooltip) {
  const std::string name = "a crate whose name is much longer than any list of bodies is wide";
  Desktop desktop;
  desktop.folder.put("yard.jsonl", std::regex_replace(yard_log(), std::regex("floor"), name));
  desktop.launch({"yard.jsonl"});
  desktop.point_at("body 1");
  EXPECT_FALSE(desktop.wait_idle().reads(name));
  desktop.point_at("body 1", 12);
  wait_to_read(desktop, {name.c_str()});
}

TEST(Room, NoViewOfADemoShowsARawIdentifier) {
  const std::regex identifier("[a-z]_[a-z]|half-rtt|full-rtt");
  const std::regex own_fields(
      "run_speed|score_(red|blue)|deal_at");  // A game's names are shown as it logs them.
  Desktop desktop(1600, 900);
  desktop.launch();
  const auto expect_none = [&](const char* widget, const std::string& where) {
    desktop.point_at(widget);
    const long frames = desktop.wait("a rest", holds("idle")).number("frames");
    desktop.xdotool({"click", "1"});
    const Seen after = desktop.wait(
        "the click", [&](const Seen& now) { return now.number("frames") > frames && now.is("idle"); });
    const std::string text = std::regex_replace(after.text("text"), own_fields, "");
    std::smatch found;
    EXPECT_FALSE(std::regex_search(text, found, identifier))
        << where << ": " << text.substr(std::max<long>(found.position() - 40, 0), 80);
  };
  for (const char* group : {"pulled back demos", "desync demos", "stutter demos"}) expect_none(group, group);
  for (const char* demo :
       {"fault-half-rtt", "fault-replay-walls", "desync-not-restored", "glitch-ghost-collision"}) {
    const std::string before = desktop.seen().text("name");
    ask_for(desktop, demo);
    const Seen opened = desktop.wait(demo, [&](const Seen& now) {
      return now.text("name") != before && now.number("finding") >= 0 && now.is("idle");
    });
    for (const char* tab :
         {"Findings", "Shots", "Match", "Corrections", "Glitches", "Desync", "Inputs", "World"}) {
      if (opened.shows(tab)) expect_none(tab, fmt::format("{}, {}", demo, tab));
    }
  }
}

TEST(Room, A4kScreenOpensAtTwiceTheSizeAndTheUserCanChangeThat) {
  Desktop desktop(3840, 2160, 0);
  desktop.launch();
  EXPECT_EQ(desktop.seen().number("font_height"), 32);
  desktop.key("ctrl+minus");
  desktop.wait("smaller text", equals("font_height", 28));
}

TEST(Room, TheDemoOfNotANumberShowsTheBodyWhereItLastWas) {
  Desktop desktop;
  desktop.launch();
  ask_for(desktop, "glitch-non-finite");
  wait_to_read(desktop, {"as it last stood, at tick"});
  desktop.wait("its outline", [&](const Seen&) { return desktop.find(0xF4717AU, "viewport").count > 200; });
}

}  // namespace
}  // namespace tickscope::test
