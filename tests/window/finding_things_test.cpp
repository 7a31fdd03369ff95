// Finding a thing in the real window: selecting, hiding, filtering, menus and the arrow keys.
#include "tests/analysis/capture.h"
#include "tests/support/yard.h"
#include "tests/window/steps.h"

namespace tickscope::test {
namespace {

constexpr unsigned crate_color = 0xC4A984U;

void open_yard(Desktop& desktop) {
  desktop.folder.put("yard.jsonl", yard_log());
  desktop.launch({"yard.jsonl"});
  desktop.wait_idle();
}

/// Shots 1 to 4 at ticks 100 to 130. The second and the fourth are denied, for different causes.
void open_shots(Desktop& desktop) {
  Capture capture = Capture().spawn(0, 2, "blue", 10, 0).walk(2, 10, 80, 0, 160).spawn(0, 3, "blue", 12, 30);
  const auto shot = [&](int tick, const char* server) {
    capture.shot(fmt::format(R"("view_ms":800,"client":{{"hit":2}},"server":{{{}}})", server), tick,
                 (tick - 90) * 10);
  };
  shot(100, R"("hit":2,"used_ms":800)");
  shot(110, R"("hit":null,"used_ms":900)");
  shot(120, R"("hit":2,"used_ms":800)");
  shot(130, R"("hit":null,"used_ms":800)");
  desktop.folder.put("shots.jsonl", capture.text());
  desktop.launch({"shots.jsonl"});
  desktop.wait_idle();
}

TEST(FindingThings, ABoxSelectsSeveralBodiesToHideAndIsolate) {
  Desktop desktop;
  open_yard(desktop);
  const long drawn = desktop.find(crate_color, "viewport").right;
  drag_in(desktop, "viewport", in_viewport(desktop, {-8, 3}), in_viewport(desktop, {1, -0.3}));
  desktop.wait("both crates, and not the floor", equals("selected", 2));
  wait_to_read(desktop, {"2 bodies", "crate (id 2)", "crate (id 3)"});

  desktop.key("ctrl+h");
  desktop.wait("them to be hidden", equals("hidden", 2));
  click_in_world(desktop, {-6, 1.5});
  desktop.wait("a click to find nothing there", equals("selected", 0));
  desktop.click("eye 3");
  desktop.wait("one to be shown again", equals("hidden", 1));
  desktop.key("ctrl+shift+h");
  desktop.wait("all", equals("hidden", 0));

  desktop.click("body 4");
  desktop.xdotool({"keydown", "ctrl"});
  desktop.click("body 2");
  desktop.xdotool({"keyup", "ctrl"});
  desktop.wait("two from the list", equals("selected", 2));
  desktop.click("isolate");
  desktop.wait("them alone", equals("isolated", 2));
  desktop.key("Escape");
  desktop.wait("the other crate to go", [&](const Seen&) {
    return desktop.find(crate_color, "viewport").left < drawn &&
           desktop.find(0x6AA5FFU, "viewport").count == 0;
  });
}

TEST(FindingThings, TheListOfBodiesIsFilteredByNameKindTeamAndField) {
  Desktop desktop;
  open_yard(desktop);
  const auto lists = [&](const std::string& ids) {
    desktop.wait("bodies " + ids, [&](const Seen& now) {
      return std::ranges::all_of(std::string("12345"), [&](char id) {
        return now.shows(std::string("body ") + id) == (ids.find(id) != std::string::npos);
      });
    });
  };
  const auto type = [&](const char* text) {
    desktop.xdotool({"key", "ctrl+a", "BackSpace"});
    desktop.xdotool({"type", text});
  };
  desktop.click("body filter");
  type("CRATE");
  lists("23");
  type("health < 20");
  lists("");
  go_to_tick(desktop, 60);
  lists("5");
  desktop.click("body filter");
  type("");
  lists("12345");
  desktop.key("Return");
  desktop.click("body kind");
  desktop.xdotool({"key", "Down", "Down", "Down", "Return"});
  lists("235");
  desktop.click("body team");
  desktop.xdotool({"key", "Down", "Return"});
  lists("5");
  desktop.key("ctrl+a");
  desktop.wait("all that is listed", equals("body", 5));
}

TEST(FindingThings, AJointAndAContactAreSelectedInspectedAndPlotted) {
  Desktop desktop;
  open_yard(desktop);
  click_in_world(desktop, {-3.5, 1});
  wait_to_read(desktop, {"Distance joint 7", "Anchor distance 5"});
  desktop.click("plot gap");
  wait_to_read(desktop, {"anchor distance of distance joint 7: 5", "(5 to 6)"});
  click_in_world(desktop, {-6, 0});
  wait_to_read(desktop, {"Point 1", "Impulse 2"});
  desktop.click("plot impulse");
  wait_to_read(desktop, {"impulse between floor and crate (id 2): 2", "(2 to 102)"});
  export_as(desktop, "csv", "links.csv");
  const std::string start = R"(tick,time_ms,"joint_7_gap","body_1_with_2_impulse")"
                            "\n0,0,5,2\n";
  EXPECT_EQ(read_all(desktop.folder / "links.csv").substr(0, start.size()), start);

  desktop.click("list Joints");
  desktop.click("link 0");
  wait_to_read(desktop, {"Distance joint 7"});
  desktop.click("list Contacts");
  desktop.point_at("link 0");
  desktop.key("Down");
  wait_to_read(desktop, {"Point 1"});
}

TEST(FindingThings, ARightClickOffersWhatCanBeDoneAndEscapeClosesAnyMenu) {
  Desktop desktop;
  open_yard(desktop);
  click_in_world(desktop, {8, 4}, "3");
  desktop.click("menu plot selected");
  wait_to_read(desktop, {"speed of Bob"});
  desktop.right_click("body 4");
  desktop.click("menu hide");
  EXPECT_FALSE(desktop.wait("Ann to be hidden", equals("hidden", 1)).text("message").starts_with("Copied"));

  desktop.right_click("ruler", 0.5);
  desktop.click("menu mark");
  desktop.wait("a mark in the middle", includes("marks", "[50,"));
  desktop.point_at("mark text");
  desktop.key("Return");
  wait_until_gone(desktop, "mark text");

  desktop.right_click("ruler", 0.2);
  desktop.point_at("menu range start");
  desktop.key("Escape");
  wait_until_gone(desktop, "menu range start");
  desktop.click("Edit");
  desktop.point_at("menu undo");
  desktop.key("Escape");
  wait_until_gone(desktop, "menu undo");
  EXPECT_EQ(desktop.seen().number("body"), 4) << "that Escape was the menu's alone";
}

TEST(FindingThings, TheKeysAndTheLaneObeyTheListsFilter) {
  Desktop desktop;
  open_shots(desktop);
  wait_to_read(desktop, {"Target", "blue (id 2)", "Wrong time"});
  for (const int shot : {1, 2, 3, 4}) {
    desktop.key("Down");
    desktop.wait("the next row", equals("shot", shot));
  }
  desktop.key("Up");
  desktop.wait("the row before", equals("shot", 3));

  constexpr unsigned denied = 0xF4717AU;
  const Patch both = desktop.find(denied, "shot lane");
  desktop.right_click("shot 4");
  desktop.click("menu only cause");
  wait_to_read(desktop, {"1 of 4"});
  desktop.wait("the earlier dispute to leave the lane",
               [&](const Seen&) { return desktop.find(denied, "shot lane").left > both.left + 20; });
  for (const char* key : {"n", "bracketright"}) {
    desktop.xdotool({"key", "Escape", "Home"});
    desktop.wait("the start", equals("tick", 0));
    desktop.key(key);
    EXPECT_EQ(desktop.wait("a shot", reaches("shot", 1)).number("shot"), 4) << key;
  }
  desktop.key("shift+n");
  desktop.wait("the reason", includes("message", "No earlier shot passes the list's filter"));
  desktop.click("clear filters");
  desktop.key("shift+n");
  desktop.wait("the other dispute", equals("shot", 2));
}

TEST(FindingThings, TheShotListSaysWhichPlayerWasYou) {
  Desktop desktop;
  desktop.launch({"arena"});
  desktop.wait("live play", holds("players_view"));
  desktop.click("viewport", 0.3, 0.3);
  let_ticks_pass(desktop, 40);
  desktop.key("Escape");
  desktop.click("Shots");
  desktop.wait("a shot of yours", [](const Seen& now) { return now.reads(" s you "); });
}

}  // namespace
}  // namespace tickscope::test
