// Visits every panel, and checks the words and the marks that each shows. With TICKSCOPE_SCREENSHOTS set, it
// leaves a picture of each to look at.
#include "tests/window/steps.h"

namespace tickscope::test {
namespace {

struct Look {
  int scale;
  bool light;
};

struct Palette {
  unsigned shooter_saw, server_tested, denied, gifted, glitch, dynamic_body;
};

constexpr Palette dark_palette{0xFFB13D, 0x3DD6F0, 0xF4717A, 0xD98CF0, 0xFF7F50, 0xC4A984};
constexpr Palette light_palette{0xB86200, 0x007C99, 0xC62835, 0x9830B8, 0xCC4410, 0x9A6F33};

class Tour : public testing::TestWithParam<Look> {
 protected:
  /// Waits until the widget and all of the words are there, since a panel may take a few frames to fill.
  Seen stop(const std::string& name, const std::string& widget, const std::vector<std::string>& words) const {
    Seen now =
        desktop.wait(widget, [&](const Seen& state) { return state.shows(widget) && !state.is("busy"); });
    for (const std::string& each : words)
      now = desktop.wait("the words \"" + each + '"', [&](const Seen& state) { return state.reads(each); });
    const Area box = now.area_of(widget);
    EXPECT_TRUE(box.left >= 0 && box.right < 1280 * scale && box.bottom < 720 * scale) << widget;
    desktop.screenshot(fmt::format("{}-{}x-{}", GetParam().light ? "light" : "dark", scale, name));
    return now;
  }

  Patch wait_for_color(const std::string& what, unsigned color, const Area& area) const {
    Patch patch;
    desktop.wait(what,
                 [&](const Seen&) { return (patch = desktop.picture().find(color, area, 12)).count > 20; });
    return patch;
  }

  static Area lanes_of(const Seen& now) {
    const Area ruler = now.area_of("ruler");
    return {ruler.left, ruler.bottom, ruler.right};
  }

  // The figures are those of the demo, whose every tick the arena's version fixes.
  void visit_a_denied_shot() const {
    desktop.click("fault-half-rtt");
    const Seen now =
        stop("shot", "time diagram",
             {"Shot 6 by Blue 3: denied",
              "The shooter hit the body of Red 1, but the server hit west wall. The server rewound 100 ms "
              "too little",
              "missed by 27 cm Red 1, now Blue 3",
              "Shooter saw, 300 ms before arrival Server tested, 200 ms before arrival", "567 of 567",
              "2.0 s Blue 3 Red 1 denied Wrong time", "rewinds 200 ms",
              "A rewind of 247 to 405 ms hits Red 1.", "tick 123 / 3600 0:02.050", "1000 0:16.667"});

    // Above the legend. The client's ray ends on its target, and the server's goes on to the left.
    Area world = now.area_of("viewport");
    world.bottom -= 100 * scale;
    const Patch saw = wait_for_color("the shooter's view", colors.shooter_saw, world);
    const Patch tested = wait_for_color("the server's view", colors.server_tested, world);
    EXPECT_GT(saw.width(), world.width() / 3);
    EXPECT_LT(tested.left, saw.left - 50 * scale);
    EXPECT_NEAR(tested.bottom - saw.bottom, 20 * scale, 6 * scale) << "Red 1 had run 60 cm down the screen";

    // The server went back 200 ms, and the snapshot was sent 300 ms before the shot arrived.
    const Area diagram = now.area_of("time diagram");
    const Patch rewind = wait_for_color("the rewind", colors.server_tested, diagram);
    const Area under_the_labels{diagram.left, rewind.bottom - 14 * scale, diagram.right, diagram.bottom};
    const Patch journey = wait_for_color("the snapshot's journey", colors.shooter_saw, under_the_labels);
    EXPECT_NEAR(1.0 * (rewind.right - journey.left) / rewind.width(), 1.5, 0.15);

    const Area lanes = lanes_of(now);
    EXPECT_GT(wait_for_color("denied shots on the timeline", colors.denied, lanes).width(),
              0.9 * lanes.width());
    wait_for_color("gifted shots on the timeline", colors.gifted, lanes);
  }

  void visit_the_tabs() const {
    const auto open = [&](const char* left, const char* right) {
      desktop.click(left);
      desktop.click(right);
    };
    open("Match", "World");
    stop("World", "gravity",
         {"63.0% of 567 shots agreed 178 denied (78 of them counted, on another part), 32 gifted, 10 behind "
          "cover.",
          "The server always rewinds half the round trip too little.", "Round trip 120 ms", "Gravity 0, 0",
          "Bodies 25, with 0 joints State hash 9d00f3425258d4cf"});
    scroll_to_what_if(desktop);
    desktop.wait("the players' rates", [](const Seen& now) { return now.reads("Red 1 53 ms 95 80.0%"); });
    open("Glitches", "Inputs");
    desktop.click("Add an action");
    stop("Inputs", "action json", {"No glitch was found.", "Inputs of tick 123", R"("do": "impulse")"});
    open("Branches", "Watch");
    desktop.click("Add a watch");
    stop("Watch", "watch speed",
         {"Half the round trip To change the past", "When body any goes faster than"});
    open("Bodies", "Marks");
    stop("Marks", "mark", {"1 Red 1 dynamic", "7 north wall static", "Mark this tick"});
  }

  void visit_the_arena() const {
    desktop.key("Escape");
    Area world = stop("arena", "viewport", {"Red 1", "Blue 3", "Dynamic"}).area_of("viewport");
    world.right -= 128 * scale;  // Left of the legend.
    EXPECT_GT(wait_for_color("the crates", colors.dynamic_body, world).width(), world.width() / 3);
  }

  void visit_the_dialogs() const {
    desktop.folder.put("found.jsonl", "");
    for (const auto& [key, name, widget, words] :
         {std::tuple{"F1", "help", "help sheet", "Space Play or pause"},
          {"ctrl+o", "files", "file name", "found.jsonl"},
          {"ctrl+p", "palette", "palette query", "File: Open... Ctrl+O"}}) {
      desktop.key(key);
      stop(name, widget, {words});
      desktop.key("Escape");
      desktop.wait("it to close", [gone = widget, said = words](const Seen& now) {
        return !now.shows(gone) && !now.reads(said);
      });
    }
  }

  void visit_a_glitch() const {
    ask_for(desktop, "demo joint stretch");
    desktop.wait("the glitch", [](const Seen& now) { return now.text("glitch") == "joint_stretch"; });
    desktop.click("plot speed");
    const Seen now = stop("glitch", "glitch 1",
                          {"Tick Kind Bodies 59 Joint stretch weight", "Joint stretch, ticks 59 to 508",
                           "The revolute joint between link 2 and link 3 came 0.15 m apart",
                           "Mass 157.08 Inertia 19.635", "speed of weight: 8.8381 (0 to 10.9509)"});
    Area world = now.area_of("viewport");
    world.bottom -= 100 * scale;
    wait_for_color("the glitch's bodies", colors.glitch, world);
    desktop.key("Home");  // The playhead covers the glitch's start.
    const Area lanes = lanes_of(now);
    const Patch start = wait_for_color("the glitch on the timeline", colors.glitch, lanes);
    EXPECT_NEAR(600.0 * (start.left - lanes.left) / lanes.width(), 59, 6);
    desktop.click("View");
    stop("menu", "menu reset layout", {"Frame the selection F", "Light theme"});
  }

  const int scale = GetParam().scale;
  const Palette colors = GetParam().light ? light_palette : dark_palette;
  Desktop desktop{1280 * scale, 720 * scale, scale};
};

TEST_P(Tour, EveryPanelShowsItsPartOfTheRecordingWithinTheSmallestScreen) {
  if (scale > 1 && std::getenv("TICKSCOPE_SCREENSHOTS") == nullptr)
    GTEST_SKIP() << "slow without a GPU, so only for pictures";
  desktop.launch();
  if (GetParam().light) ask_for(desktop, "light theme");
  desktop.wait("the demos' pictures", holds("idle"));
  const Seen start = stop("start", "fault-half-rtt",
                          {"Play the arena", "Half the round trip The server rewinds too little"});
  wait_for_color("the demo's picture", colors.server_tested, start.area_of("fault-half-rtt"));
  visit_a_denied_shot();
  visit_the_tabs();
  visit_the_arena();
  visit_the_dialogs();
  visit_a_glitch();
}

INSTANTIATE_TEST_SUITE_P(Looks, Tour,
                         testing::Values(Look{1, false}, Look{1, true}, Look{2, false}, Look{2, true}),
                         [](const auto& each) {
                           return fmt::format("{}{}x", each.param.light ? "Light" : "Dark", each.param.scale);
                         });

}  // namespace
}  // namespace tickscope::test
