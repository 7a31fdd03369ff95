#include <csignal>

#include "tests/window/steps.h"

namespace tickscope::test {
namespace {

void save_quit_and_verify(Desktop& desktop, const std::string& name) {
  desktop.key("ctrl+s");
  desktop.choose_file(name);
  desktop.wait("the save", holds("saved"));
  ASSERT_EQ(desktop.quit(), 0);
  EXPECT_EQ(run_tickscope({"verify", desktop.folder / name}).status, 0);
}

TEST(Window, QAndEChangeTheWeaponThatAClickFires) {
  Desktop desktop;
  desktop.launch({"arena"});
  desktop.wait("live play", holds("players_view"));
  desktop.point_at("viewport", 0.6, 0.4);
  for (const auto& [key, weapon] :
       {std::pair{"e", "shotgun"}, {"e", "melee"}, {"q", "shotgun"}, {"q", "rifle"}, {"q", "rocket"}}) {
    desktop.key(key);
    desktop.wait(weapon,
                 [status = fmt::format("| {}", weapon)](const Seen& now) { return now.reads(status); });
    desktop.screenshot(fmt::format("weapon-{}", weapon));
  }
  desktop.xdotool({"click", "1"});
  let_ticks_pass(desktop, 30);
  ASSERT_NO_FATAL_FAILURE(save_quit_and_verify(desktop, "match.tickrec"));

  const std::filesystem::path file = desktop.folder / "match.tickrec";
  const JsonDocument shots(run_tickscope({"shots", file, "--json"}).out);
  std::vector<JsonValue> mine = shots.root().items();
  std::erase_if(mine, [](JsonValue shot) { return shot.get("shooter").number() != 1; });
  ASSERT_EQ(mine.size(), 1U);
  EXPECT_EQ(mine[0].get("weapon").text(), "rocket");
}

TEST(Window, PlaysTheArenaFiresSavesReopensScrubsAndSelectsTheShot) {
  Desktop desktop;
  desktop.launch();

  desktop.click("play arena");
  walk_up_and_fire(desktop);
  desktop.screenshot("arena");
  ASSERT_NO_FATAL_FAILURE(save_quit_and_verify(desktop, "match.tickrec"));

  const std::filesystem::path file = desktop.folder / "match.tickrec";
  EXPECT_TRUE(mentions(input_lines(file), R"("move":[0,1])"));
  const JsonDocument shots(run_tickscope({"shots", file, "--json"}).out);
  std::vector<JsonValue> mine = shots.root().items();
  std::erase_if(mine, [](JsonValue shot) { return shot.get("shooter").number() != 1; });
  ASSERT_EQ(mine.size(), 1U) << "one click is one shot";
  const auto shot_id = static_cast<long>(mine[0].get("id").number());
  const auto shot_tick = static_cast<long>(mine[0].get("tick").number());

  desktop.launch();
  EXPECT_FALSE(desktop.seen().shows("recover 0")) << "a saved recording is not offered again";
  desktop.key("ctrl+o");
  desktop.choose_file("match.tickrec");
  const long last = desktop.wait("verification", holds("verified")).number("last");
  desktop.point_at("ruler", 0.1);
  desktop.xdotool({"mousedown", "1"});
  desktop.point_at("ruler", 0.75);
  desktop.xdotool({"mouseup", "1"});
  const long scrubbed =
      desktop
          .wait("the scrub",
                [&](const Seen& now) { return std::abs(now.number("tick") - last * 3 / 4) <= 1; })
          .number("tick");
  desktop.key("Left");
  desktop.wait("a step back", equals("tick", scrubbed - 1));
  desktop.key("shift+comma");
  desktop.wait("ten steps back", equals("tick", scrubbed - 11));
  EXPECT_EQ(desktop.find(0x3DD6F0).count, 0);

  desktop.click(fmt::format("shot {}", shot_id));
  EXPECT_EQ(
      desktop
          .wait("the shot",
                [&](const Seen& now) { return now.number("shot") == shot_id && now.shows("time diagram"); })
          .number("tick"),
      shot_tick);
  EXPECT_GT(desktop.find(0x3DD6F0).count, 100) << "what the server tested";
  EXPECT_GT(desktop.find(0xFFB13D).count, 100) << "what the shooter saw";
  desktop.screenshot("own-shot");

  desktop.key("shift+space");
  desktop.wait("playing backward to the start",
               [](const Seen& now) { return now.number("tick") == 0 && now.number("playing") == 0; });
  EXPECT_EQ(desktop.quit(), 0);
}

TEST(Window, TakesOverMidReplayAndDiffNamesTheFirstChangedTick) {
  Desktop desktop;
  const std::filesystem::path original = desktop.folder / "original.tickrec";
  ASSERT_EQ(
      run_tickscope({"record", data_path("scenes/settling-ball.json"), "-o", original, "--ticks", "3000"})
          .status,
      0);
  const std::string before = read_all(original);
  desktop.launch({"original.tickrec"});
  desktop.wait("verification", holds("verified"));
  desktop.click("body 2");
  go_to_tick(desktop, 300);
  desktop.key("ctrl+r");
  desktop.wait("the take-over", [](const Seen& now) { return now.is("live") && now.number("tick") > 310; });
  desktop.key("j");
  let_ticks_pass(desktop, 30);
  save_as(desktop, "branch.tickrec");

  desktop.click("go to difference");
  const long shown =
      desktop.wait("the difference", [](const Seen& now) { return now.number("tick") < now.number("last"); })
          .number("tick");
  desktop.screenshot("branch");
  ASSERT_EQ(desktop.quit(), 0);

  const std::filesystem::path branch = desktop.folder / "branch.tickrec";
  EXPECT_EQ(read_all(original), before);
  EXPECT_EQ(run_tickscope({"verify", branch}).status, 0);
  const std::vector<std::string> inputs = input_lines(branch);
  ASSERT_EQ(inputs.size(), 1U);
  const double jumped = JsonDocument(inputs[0]).root().get("tick").number();
  EXPECT_GT(jumped, 310);
  const Finished diff = run_tickscope({"diff", original, branch, "--json"});
  EXPECT_EQ(diff.status, 1);
  EXPECT_EQ(JsonDocument(diff.out).root().get("tick").number(), jumped + 1);
  EXPECT_EQ(JsonDocument(diff.out).root().get("body").number(), 2);
  EXPECT_EQ(shown, jumped + 1);
}

TEST(Window, RecordsEverySandboxToolAsActions) {
  Desktop desktop;
  desktop.launch({"sandbox"});
  const long bodies = desktop.wait("live play", holds("live")).number("bodies");
  // Paused, the spawned box stays under the cursor for the tools that follow.
  desktop.key("space");
  desktop.wait("a pause", equals("playing", 0));
  desktop.click("Box");
  desktop.click("viewport", 0.5, 0.3);
  desktop.key("period");
  desktop.wait("the new box", equals("bodies", bodies + 1));
  const auto drag_from_box = [&](const std::function<void()>& meanwhile) {
    desktop.point_at("viewport", 0.5, 0.3);
    desktop.xdotool({"mousedown", "1"});
    meanwhile();
    desktop.point_at("viewport", 0.52, 0.28);
    meanwhile();
    desktop.xdotool({"mouseup", "1"});
  };
  desktop.click("Push");
  drag_from_box([] {});
  desktop.click("Drag");
  desktop.xdotool({"key", "minus", "minus", "minus", "minus"});
  desktop.point_at("viewport", 0.5, 0.3);
  desktop.key("space");
  drag_from_box([&] { let_ticks_pass(desktop, 1); });
  desktop.xdotool({"key", "equal", "equal", "equal", "equal", "j", "keydown", "d"});
  let_ticks_pass(desktop, 30);
  desktop.screenshot("sandbox");
  desktop.xdotool({"keyup", "d", "key", "Delete"});
  desktop.wait("the deletion", equals("bodies", bodies));
  save_as(desktop, "toys.jsonl");
  ASSERT_EQ(desktop.quit(), 0);

  EXPECT_EQ(run_tickscope({"verify", desktop.folder / "toys.jsonl"}).status, 0);
  const std::vector<std::string> inputs = input_lines(desktop.folder / "toys.jsonl");
  for (const char* verb : {"spawn", "impulse", "grab", "drag", "release", "jump", "motor", "delete"}) {
    EXPECT_TRUE(mentions(inputs, fmt::format(R"("do":"{}")", verb))) << verb;
  }
}

TEST(Window, SearchesForAWatchSavesAMarkAndExportsARange) {
  Desktop desktop;
  const std::filesystem::path file = desktop.folder / "ball.jsonl";
  ASSERT_EQ(
      run_tickscope({"record", data_path("scenes/settling-ball.json"), "-o", file, "--ticks", "300"}).status,
      0);
  desktop.launch({"ball.jsonl"});
  desktop.click("body 2");
  desktop.wait("the selection", [](const Seen& now) { return now.shows("plot y"); });
  desktop.click("Watch");
  desktop.click("Add a watch");
  desktop.click("watch speed");
  desktop.key("ctrl+a");
  desktop.xdotool({"type", "4.9"});
  desktop.key("Return");
  desktop.click("find next 0");
  // It gains 1/6 m/s a tick, and so passes 4.9 m/s at the thirtieth.
  desktop.wait("the watch", equals("tick", 30));
  desktop.xdotool({"key", "t", "shift+t", "i"});
  desktop.screenshot("watch");

  put_mark(desktop, "too fast, 100%");
  desktop.xdotool({"key", "shift+period", "o", "ctrl+s"});
  desktop.wait("the save", [](const Seen& now) { return now.text("message").starts_with("Saved"); });
  desktop.screenshot("marks");
  EXPECT_NE(read_all(file).find(R"({"type":"mark","tick":30,"text":"too fast, 100%"})"), std::string::npos);

  export_as(desktop, "clip", "clip.tickrec");
  const JsonDocument info(run_tickscope({"info", desktop.folder / "clip.tickrec", "--json"}).out);
  EXPECT_EQ(info.root().get("ticks").number(), 40);
  export_as(desktop, "animation", "fall.png");
  EXPECT_TRUE(std::filesystem::exists(desktop.folder / "fall-frames/00004.png"));
  EXPECT_FALSE(std::filesystem::exists(desktop.folder / "fall-frames/00005.png"));
}

TEST(Window, OffersAKilledRecordingAtTheNextStart) {
  Desktop desktop;
  desktop.launch({"arena"});
  desktop.wait("some play", reaches("tick", 150));
  desktop.signal_program(SIGKILL);
  const long reached = desktop.seen().number("tick");

  desktop.launch();
  desktop.point_at("recover 0");
  desktop.screenshot("recover");
  desktop.click("recover 0");
  const Seen opened = desktop.wait("verification", holds("verified"));
  EXPECT_GE(opened.number("last"), reached - 60);
  EXPECT_NE(opened.text("message").find("incomplete"), std::string::npos);
}

TEST(Window, KeepsWhatIsOpenWhenAFileIsBad) {
  Desktop desktop;
  desktop.folder.put(
      "bad.json", R"({"format":"tickscope-scene","version":1,"bodies":[{"id":1,"shapes":[{"circle":-1}]}]})");
  desktop.launch({data_path("shots/server-one-tick-late.jsonl"), "--shot", "1"});
  desktop.wait("the shot", equals("shot", 1));
  desktop.key("ctrl+o");
  desktop.choose_file(desktop.folder / "bad.json");
  const Seen after = desktop.wait("the message", [](const Seen& now) { return now.shows("dismiss"); });
  desktop.screenshot("bad-file");
  EXPECT_NE(after.text("message").find("bad.json: bodies[0].shapes[0]: a circle needs a radius"),
            std::string::npos);
  EXPECT_EQ(after.number("shot"), 1);
}

}  // namespace
}  // namespace tickscope::test
