// The workbench's own tools: settings, the palette, the ruler, following, and rest.
#include <thread>

#include "engine/platform/file.h"
#include "tests/window/steps.h"

namespace tickscope::test {
namespace {

constexpr const char* start = R"({"type":"header","format":"tickscope","version":1,"tick_hz":60}
{"type":"spawn","tick":0,"id":1,"name":"Zoë Ёж %s%n ##1","team":"red","kind":"dynamic","shapes":[{"box":[4,4]}]}
)";

std::string frames(int from, int to) {
  std::string lines;
  for (int tick = from; tick <= to; ++tick) {
    lines += fmt::format(R"({{"type":"frame","tick":{0},"bodies":[[1,{0},0,0]]}})"
                         "\n"
                         R"({{"type":"value","tick":{0},"name":"health %s","value":{1}}})"
                         "\n",
                         tick, tick % 50);
  }
  return lines;
}

TEST(Workbench, RemembersItsThemeOverlaysLayoutAndFilesAndKeepsThemOutOfTheWorkingFolder) {
  Desktop desktop;
  desktop.folder.put("run.jsonl", start + frames(0, 9));
  desktop.launch({"run.jsonl"});
  desktop.wait_idle();
  ask_for(desktop, "light the");
  desktop.wait("the light theme", holds("light"));
  desktop.key("g");
  desktop.point_at("left splitter");
  desktop.xdotool({"mousedown", "1", "mousemove", "250", "300", "mouseup", "1"});
  const auto left_of_viewport = [](const Seen& now) {
    return now.root().get("widgets").get("viewport")[0].number();
  };
  const double left = left_of_viewport(
      desktop.wait("the drag", [&](const Seen& now) { return left_of_viewport(now) < 260; }));
  ASSERT_EQ(desktop.quit(), 0);
  EXPECT_NE(read_all(desktop.folder / ".config/tickscope/settings.json").find(R"("Grid": false)"),
            std::string::npos);
  for (const auto& entry : std::filesystem::directory_iterator(desktop.folder.path()))
    EXPECT_TRUE(entry.path().filename() == "run.jsonl" || entry.path().filename().string()[0] == '.')
        << entry;

  desktop.launch();
  EXPECT_GT(desktop.find(0xF3F4F6).count, 50'000);
  desktop.click("recent 0");
  const Seen again = desktop.wait("the file", [](const Seen& now) { return now.shows("viewport"); });
  EXPECT_EQ(again.text("name"), "run.jsonl");
  EXPECT_EQ(left_of_viewport(again), left);
}

TEST(Workbench, FollowsABodyMeasuresAndThenDrawsNoFrames) {
  Desktop desktop;
  desktop.folder.put("run.jsonl", start + frames(0, 200));
  desktop.launch({"run.jsonl"});
  desktop.wait("the game's value to be plotted", equals("plots", 1));
  desktop.click("body 1");
  desktop.key("ctrl+f");
  ask_for(desktop, "120");
  desktop.wait("the camera on the body", [](const Seen& now) {
    return now.number("tick") == 120 && std::abs(now.root().get("centre")[0].number() - 120) < 1e-3;
  });

  // The body, 4 m tall, was framed to fill 94% of the viewport's height at the start.
  desktop.key("shift+f");
  desktop.key("r");
  desktop.point_at("viewport", 0.5, 0.03);
  desktop.xdotool({"mousedown", "1"});
  desktop.point_at("viewport", 0.5, 0.97);
  desktop.xdotool({"mouseup", "1"});
  desktop.wait("4 m on the ruler", [](const Seen& now) {
    return now.root().get("measured").is_number() && std::abs(now.root().get("measured").number() - 4) < 0.05;
  });

  desktop.wait("a rest", holds("idle"));
  const long before = desktop.seen().number("frames");
  std::this_thread::sleep_for(std::chrono::seconds(2));
  EXPECT_LE(desktop.seen().number("frames") - before, 12) << "only those that settle the last event";
}

TEST(Workbench, FollowsAGrowingFileScrubsBackAndReturnsWithEnd) {
  Desktop desktop;
  desktop.launch({"--follow", "run.jsonl"});
  const auto file = File::create(desktop.folder / "run.jsonl");
  file->append(start + frames(0, 300));
  desktop.wait("the newest tick", equals("tick", 300));
  desktop.screenshot("follow");
  go_to_tick(desktop, 40);
  file->append(frames(301, 900));
  EXPECT_EQ(desktop.wait("more ticks", equals("last", 900)).number("tick"), 40);
  desktop.key("End");
  desktop.wait("the present", holds("tailing"));
  file->append(frames(901, 1500));
  desktop.wait("the newest tick", equals("tick", 1500));
  EXPECT_EQ(desktop.quit(), 0);
}

TEST(Workbench, AsksBeforeWritingOverAFile) {
  Desktop desktop;
  desktop.folder.put("run.jsonl", start + frames(0, 9));
  desktop.folder.put("old.jsonl", "precious");
  desktop.launch({"run.jsonl"});
  desktop.wait_idle();
  desktop.key("ctrl+shift+s");
  desktop.point_at("file name");
  desktop.xdotool({"type", "old.jsonl"});
  desktop.key("Return");
  desktop.wait("the question", [](const Seen& now) { return now.shows("replace"); });
  EXPECT_EQ(read_all(desktop.folder / "old.jsonl"), "precious");
  desktop.click("replace");
  desktop.wait("the save", [](const Seen& now) { return now.text("name") == "old.jsonl"; });
  EXPECT_NE(read_all(desktop.folder / "old.jsonl").find("health %s"), std::string::npos);
}

TEST(Workbench, UndoTakesBackAMarkFirstAndListsTheBranchThatItSetsAside) {
  Desktop desktop;
  ASSERT_EQ(run_tickscope({"record", "joints", "-o", desktop.folder / "run.tickrec", "--ticks", "60"}).status,
            0);
  desktop.launch({"run.tickrec", "--tick", "30"});
  desktop.wait("verification", holds("verified"));
  desktop.wait_idle();
  desktop.key("ctrl+r");
  desktop.wait("the take-over", [](const Seen& now) { return now.is("live") && now.number("tick") > 40; });
  desktop.key("ctrl+r");
  desktop.wait("its end", [](const Seen& now) { return !now.is("live"); });
  put_mark(desktop, "note");
  desktop.click("delete mark 0");
  desktop.wait("no marks", includes("marks", "[]"));
  desktop.key("ctrl+z");
  EXPECT_EQ(desktop.wait("the mark", includes("marks", "note")).number("takes"), 2);
  desktop.xdotool({"key", "ctrl+z", "ctrl+z"});
  desktop.point_at("bring back 0");
  desktop.screenshot("set-aside");
  desktop.click("bring back 0");
  desktop.wait("the branch", equals("takes", 2));
}

TEST(Workbench, StepsFromATickWithManyInputsToOneWithFewer) {
  Desktop desktop;
  std::string jumps;
  for (int i = 0; i < 300; ++i) jumps += R"({"do":"jump"},)";
  desktop.folder.put("run.jsonl", start + frames(0, 2) + R"({"type":"input","tick":2,"actions":[)" + jumps +
                                      R"({"do":"land"}]})" + "\n" + frames(3, 7) +
                                      R"({"type":"input","tick":7,"actions":[{"do":"duck"}]})" + "\n" +
                                      frames(8, 9));
  desktop.launch({"run.jsonl", "--tick", "2"});
  desktop.wait_idle();
  desktop.click("Inputs");
  desktop.click("next input");
  EXPECT_TRUE(
      desktop.wait("tick 7", [](const Seen& now) { return now.reads("Inputs of tick 7"); }).reads("duck"));
  EXPECT_EQ(desktop.quit(), 0);
}

TEST(Workbench, DrawsLettersThatOnlyAnInstalledFontHas) {
  Desktop desktop;
  // No text of ours fills as many pixels with its own colour as full blocks do.
  desktop.folder.put(
      "run.jsonl",
      start +
          std::string(
              R"({"type":"spawn","tick":0,"id":2,"name":"狙撃手 \u05E6\u05DC\u05E3 \u0642\u0646\u0627\u0635","position":[6,0],"shapes":[{"circle":1}]}
{"type":"spawn","tick":5,"id":3,"name":"████████████████"}
)") + frames(5, 9));
  desktop.launch({"run.jsonl", "--tick", "0"});
  desktop.wait("a rest", holds("idle"));
  const long before = desktop.find(0xE2E5EA).count;
  desktop.key("End");
  desktop.wait("the blocks", [&](const Seen&) { return desktop.find(0xE2E5EA).count > before + 1000; });
  desktop.screenshot("scripts");
  EXPECT_EQ(desktop.quit(), 0);
}

}  // namespace
}  // namespace tickscope::test
