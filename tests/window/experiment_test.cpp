// Experiments in the real window: edits, their undoing, and a branch beside its original.
#include "tests/window/steps.h"

namespace tickscope::test {
namespace {

constexpr const char* drop_scene = R"({"format":"tickscope-scene","version":1,"bodies":[
{"id":1,"name":"floor","position":[0,-0.5],"shapes":[{"box":[20,1]}]},
{"id":2,"name":"ball","kind":"dynamic","position":[0,0.5],"shapes":[{"circle":0.5}]}]})";

void move_the_ball(const Desktop& desktop) {
  desktop.click("body 2");
  desktop.click("plot y");
  desktop.xdotool({"click", "--repeat", "4", "5"});
  desktop.wait_idle();
  enter_in(desktop, "set_position", "3, 6");
  wait_to_read(desktop, {"with this tick's edits"});
}

void expect_to_undo(const Desktop& desktop, const std::string& words) {
  desktop.click("Edit");
  wait_to_read(desktop, {("Undo " + words).c_str()});
  desktop.click("menu undo");
  desktop.wait("the undo",
               [&](const Seen& now) { return now.text("message").starts_with("Undid " + words); });
}

TEST(Experiment, AnEditOfPausedPlayShowsAtOnceAndIsUndoneWithMarksAndPins) {
  Desktop desktop(1280, 900);
  desktop.folder.put("drop.json", drop_scene);
  desktop.launch({"drop.json"});
  desktop.wait("play", reaches("tick", 5));
  desktop.key("space");
  const long tick = desktop.wait("the pause", equals("playing", 0)).number("tick");
  move_the_ball(desktop);

  desktop.key("f");
  desktop.wait("the ball in its new place",
               [](const Seen& now) { return length(pair_at(now, "centre") - Vec2d{3, 6}) < 0.01; });
  EXPECT_EQ(desktop.seen().number("tick"), tick);
  put_mark(desktop, "here");

  expect_to_undo(desktop, fmt::format("adding the mark at tick {}", tick));
  expect_to_undo(desktop, "the edit \"Move: ball\"");
  expect_to_undo(desktop, "pinning y of ball");
  desktop.wait("no plot", equals("plots", 0));
  desktop.key("period");
  save_as(desktop, "run.tickrec");
  EXPECT_FALSE(mentions(input_lines(desktop.folder / "run.tickrec"), "set_position"));
}

TEST(Experiment, ABranchShowsItsEditAtOnceAndIsPlottedWithItsOriginal) {
  Desktop desktop(1280, 900);
  ASSERT_EQ(run_tickscope({"record", desktop.folder.put("drop.json", drop_scene), "-o",
                           desktop.folder / "run.tickrec", "--ticks", "120"})
                .status,
            0);
  desktop.launch({"run.tickrec", "--tick", "30"});
  desktop.wait("verification", holds("verified"));
  desktop.wait_idle();
  move_the_ball(desktop);
  desktop.wait_idle();
  desktop.key("period");
  wait_to_read(desktop, {"y of ball: 5.99", "run.tickrec: 0.50"});
  const Seen now = desktop.seen();
  EXPECT_LE(now.area_of("flag branches here").bottom, now.area_of("ruler").bottom)
      << "no flag lies over a lane";
  EXPECT_LT(now.area_of("flag branches here").right, now.area_of("flag First difference").left);
  expect_to_undo(desktop, "the branch \"Move: ball at 30\"");
  desktop.wait("the original", equals("takes", 1));
}

TEST(Experiment, ABranchFromAGlitchKeepsTheView) {
  Desktop desktop(1280, 900);
  ASSERT_EQ(
      run_tickscope({"record", "glitch-tunnelling", "-o", desktop.folder / "run.tickrec", "--ticks", "60"})
          .status,
      0);
  desktop.launch({"run.tickrec"});
  desktop.wait_idle();
  desktop.click("Glitches");
  desktop.click("glitch 1");
  const double width = pair_at(desktop.wait_idle(), "seen").x;
  desktop.point_at("plot y");
  desktop.xdotool({"click", "--repeat", "4", "5"});
  desktop.wait_idle();
  desktop.click("bullet");
  desktop.wait("a branch", equals("takes", 2));
  EXPECT_GT(pair_at(desktop.wait_idle(), "seen").x, width / 2);
}

TEST(Experiment, TheSlidersHoldStillWhenAPolicyIsTried) {
  Desktop desktop(1280, 900);
  ASSERT_EQ(
      run_tickscope({"record", "fault-half-rtt", "-o", desktop.folder / "run.tickrec", "--ticks", "900"})
          .status,
      0);
  desktop.launch({"run.tickrec"});
  desktop.wait_idle();
  desktop.click("Match");
  desktop.point_at("Offset");
  const int top = desktop.wait("a rest", holds("idle")).area_of("Offset").top;
  desktop.click("Offset", 0.25);
  wait_to_read(desktop, {"would agree"});
  EXPECT_EQ(desktop.wait("a rest", holds("idle")).area_of("Offset").top, top);
}

}  // namespace
}  // namespace tickscope::test
