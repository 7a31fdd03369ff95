// The guide game-state in docs/guides, step by step.
#include "tests/support/game_log.h"
#include "tests/window/steps.h"

namespace tickscope::test {
namespace {

Seen wait_to_read(const Desktop& desktop, const std::string& words) {
  return desktop.wait(words, [&](const Seen& now) { return now.reads(words); });
}

TEST(GameState, FieldsAreInspectedPlottedExportedAndWatched) {
  Desktop desktop(1600, 900);
  desktop.folder.put("duel.jsonl", duel_log().text());
  desktop.launch({"duel.jsonl"});
  desktop.wait_idle();
  go_to_tick(desktop, 25);
  desktop.click("body ann");
  const Seen inspected = wait_to_read(desktop, "health 60.5 since tick 20, was 100");
  EXPECT_TRUE(inspected.reads("Id ann"));
  EXPECT_TRUE(inspected.shows("body 76561198000000001"));
  for (const char* never_logged : {"Mass", "Inertia", "friction", "density"})
    EXPECT_FALSE(inspected.reads(never_logged)) << never_logged;
  desktop.click("plot field health");
  wait_to_read(desktop, "health of body ann: 60.5 (0 to 100)");
  desktop.click("changed armed");
  desktop.wait("the tick of that change", equals("tick", 10));
  desktop.screenshot("fields");

  desktop.click("watch field health");
  desktop.click("find next 0");
  desktop.wait("the next change",
               includes("message", "Tick 20: health of body ann changes, from 100 to 60.5."));
  desktop.click("watch body");
  desktop.xdotool({"key", "End", "x"});
  wait_to_read(desktop, "There is no body annx.");

  desktop.click("World");
  desktop.click("plot field seed");
  wait_to_read(desktop, "seed: 1099511627777 (1099511627777 to 1099511627778)");
  desktop.click("plot field phase");
  EXPECT_TRUE(wait_to_read(desktop, R"(phase: "=fight")").reads(R"(since tick 10, was "lobby")"));
  desktop.screenshot("world-fields");
  export_as(desktop, "csv", "plots.csv");
  EXPECT_NE(read_all(desktop.folder / "plots.csv").find("\n20,2000,60.5,1099511627777,\"'=fight\"\n"),
            std::string::npos);
  go_to_tick(desktop, 45);
  wait_to_read(desktop, "Body ann is selected, and does not exist at this tick.");
}

TEST(GameState, DrawnLayersShowForTheirTicksAndCanBeSwitchedOff) {
  Desktop desktop;
  GameLog log;
  log.spawn(0, "1", R"("shapes":[{"box":[10,10]}])");
  log.draw(0, "paths##1", R"({"line":[[-4,2],[4,2]],"color":"#ff0001"})", 5);
  log.draw(0, "words", R"({"text":"100%s sure","at":[0,0]})", 100).frame(20);
  desktop.folder.put("drawn.jsonl", log.text());
  desktop.launch({"drawn.jsonl"});
  const auto wait_for_layers = [&](bool line, bool words) {
    desktop.wait("the layers", [&](const Seen& now) {
      return now.shows("viewport") && now.reads("100%s sure") == words &&
             (desktop.picture().find(0xff0001, now.area_of("viewport"), 40).count > 100) == line;
    });
  };
  wait_for_layers(true, true);
  desktop.click("World");
  desktop.click("layer paths##1");
  wait_for_layers(false, true);
  ask_for(desktop, "own drawing");
  wait_for_layers(false, false);
  ask_for(desktop, "own drawing");
  wait_for_layers(true, true);
  go_to_tick(desktop, 5);
  wait_for_layers(false, true);
}

TEST(GameState, AClientsDrawingShowsOnItsOwnScreen) {
  Desktop desktop;
  std::filesystem::create_directory(desktop.folder / "match");
  for (const std::string role : {"server", "client"}) {
    GameLog log(10, fmt::format(R"("peer":{{"name":"{0}","role":"{0}"}})", role));
    log.spawn(0, "1")
        .draw(0, role, fmt::format(R"({{"text":"drawn by {}","at":[0,0]}})", role), 100)
        .frame(20);
    desktop.folder.put(fmt::format("match/{}.jsonl", role), log.text());
  }
  desktop.launch({"match", "--peer", "client"});
  EXPECT_FALSE(wait_to_read(desktop, "drawn by client").reads("drawn by server"));
  desktop.click("World");
  desktop.click("layer client");
  desktop.wait("it to go", [](const Seen& now) { return !now.reads("drawn by client"); });
}

}  // namespace
}  // namespace tickscope::test
