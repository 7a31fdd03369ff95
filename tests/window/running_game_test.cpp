// The window beside a game that is running, and what is left when either of them ends.
#include <csignal>

#include "tests/support/loads.h"
#include "tests/window/steps.h"

namespace tickscope::test {
namespace {

constexpr unsigned shooter_saw = 0xFFB13DU;
constexpr unsigned server_tested = 0x3DD6F0U;

void start_matter_server(Desktop& desktop) {
  desktop.start_game(
      {"node", TICKSCOPE_SOURCE_DIR "/sdk/js/examples/matter-server/run.js", "--shots", "100000"});
}

Seen select_a_denied_shot(const Desktop& desktop) {
  desktop.wait("some shots", reaches("shots", 3));
  desktop.key("Home");
  for (Seen now = desktop.wait("the start", equals("playing", 0));;) {
    if (now.text("outcome") == "denied") return now;
    const long from = now.number("shot");
    desktop.wait("a later dispute", reaches("last_dispute", from + 1));
    desktop.key("n");
    now = desktop.wait("it to be selected", reaches("shot", from + 1));
  }
}

/// Each from 0 on, with none missing. Returns the last.
long check_every_tick(const std::string& capture) {
  long next = 0;
  std::istringstream lines(capture);
  for (std::string line; std::getline(lines, line);) {
    const JsonDocument record(line);
    if (record.root().get("type").text() != "frame") continue;
    EXPECT_EQ(record.root().get("tick").number(), next);
    ++next;
  }
  return next - 1;
}

TEST(RunningGame, FollowsTheMatterServerStepsThroughADeniedShotMarksItAndLosesNoTick) {
  Desktop desktop(1600, 900);
  const std::filesystem::path file = desktop.folder / "match/server.jsonl";
  start_matter_server(desktop);
  desktop.launch({"--follow", "match"});
  const Seen arrival = select_a_denied_shot(desktop);
  EXPECT_TRUE(includes("legend", "Playhead, at arrival")(arrival));
  const auto expect_overlay = [&] {
    EXPECT_EQ(desktop.seen().number("shot"), arrival.number("shot"));
    for (const unsigned color : {shooter_saw, server_tested})
      EXPECT_GT(desktop.find(color, "viewport").count, 150) << color;
  };
  desktop.key("comma");
  desktop.wait("a step back", includes("legend", "(1 tick) before arrival"));
  expect_overlay();
  desktop.click("server tested");
  const long tested =
      desktop
          .wait("what the server tested",
                [&](const Seen& now) { return now.number("tick") < arrival.number("tick") - 1; })
          .number("tick");
  desktop.point_at("viewport", 0.1, 0.1);
  desktop.key("1");
  const Seen saw =
      desktop.wait("what the shooter saw", [&](const Seen& now) { return now.number("tick") < tested; });
  const JsonValue legend = saw.root().get("legend");
  const std::string how_long = legend[0].text().substr(13, legend[0].text().find(" ms") - 13);
  EXPECT_TRUE(legend[3].text().starts_with("Playhead, " + how_long + " ms (")) << legend.dump();
  EXPECT_TRUE(saw.shows("shot stretch"));
  expect_overlay();
  desktop.screenshot("stepping");

  put_mark(desktop, "I hit him");
  desktop.key("ctrl+s");
  const long saved_at =
      desktop.wait("the save", includes("message", "The game is still writing server.jsonl")).number("last");
  desktop.screenshot("saved-beside");
  const std::string when_saved = read_all(file);
  desktop.click("Inspector");
  desktop.click("deselect");
  desktop.wait("the overlay to go", [](const Seen& now) { return !now.shows("shot stretch"); });
  desktop.wait("more play", reaches("last", saved_at + 120));
  ASSERT_EQ(desktop.signal_game(SIGINT), 0);
  const long last =
      desktop.wait("the end", includes("message", "Every log in the folder has ended")).number("last");
  ASSERT_EQ(desktop.quit(), 0);
  const std::string written = read_all(file);
  EXPECT_TRUE(written.starts_with(when_saved));
  EXPECT_EQ(check_every_tick(written), last);

  const std::string mark = fmt::format(R"([[{},"I hit him"]])", saw.number("tick"));
  desktop.launch({"match"});
  EXPECT_EQ(desktop.wait("the mark", includes("marks", mark)).number("last"), last);
  desktop.click("Marks");
  desktop.screenshot("reopened");
  desktop.key("ctrl+s");
  desktop.wait("the save into the file", includes("message", "Saved match/server.jsonl"));
  std::string without_mark = read_all(file);
  const std::string line = fmt::format(R"({{"type":"mark","tick":{},"text":"I hit him"}})"
                                       "\n",
                                       saw.number("tick"));
  ASSERT_NE(without_mark.find(line), std::string::npos);
  EXPECT_TRUE(without_mark.erase(without_mark.find(line), line.size()) == written);
}

TEST(RunningGame, OffersToFollowTheNewRunWhenTheGameStartsAgain) {
  Desktop desktop;
  const std::string header = R"({"type":"header","format":"tickscope","version":1,"tick_hz":60})"
                             "\n";
  desktop.folder.put("run.jsonl", header + R"({"type":"frame","tick":500,"bodies":[]})"
                                           "\n");
  desktop.launch({"--follow", "run.jsonl"});
  desktop.wait("the first run", equals("last", 500));
  desktop.folder.put("run.jsonl", header + R"({"type":"frame","tick":7,"bodies":[]})"
                                           "\n");
  desktop.wait("the message", includes("message", "started afresh"));
  desktop.screenshot("afresh");
  desktop.click("follow offer");
  desktop.wait("the new run", equals("last", 7));

  ASSERT_EQ(desktop.quit(), 0);
  desktop.launch({"run.jsonl"});
  desktop.wait_idle();
  desktop.folder.put("run.jsonl", header + R"({"type":"frame","tick":3,"bodies":[]})"
                                           "\n");
  desktop.wait("a window at rest to notice", includes("message", "now holds another run"));
  desktop.click("follow offer");
  desktop.wait("the third run", equals("last", 3));
}

TEST(RunningGame, ASignalToTheWindowLeavesItsRecordingWhole) {
  Desktop desktop;
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    desktop.launch({"arena"});
    desktop.wait("some play", reaches("tick", 20));
    desktop.key("space");
    desktop.wait("a rest", [](const Seen& now) { return now.is("idle") && now.number("playing") == 0; });
    put_mark(desktop, "unsaved");
    EXPECT_EQ(desktop.signal_program(signal), 0);
  }
  int count = 0;
  for (const auto& entry : std::filesystem::directory_iterator(desktop.folder / ".state/tickscope/unsaved")) {
    const JsonDocument info(run_tickscope({"info", entry.path(), "--json"}).out);
    EXPECT_TRUE(info.root().get("complete").boolean()) << entry;
    EXPECT_EQ(info.root().get("marks").number(), 1) << entry;
    ++count;
  }
  EXPECT_EQ(count, 3);
}

TEST(RunningGame, SavingALongCaptureTakesLittleMemory) {
  Desktop desktop;
  write_load(desktop.folder / "load.jsonl", value_record);
  desktop.launch({"load.jsonl"});
  desktop.wait_idle();
  put_mark(desktop, "here");
  const long before = desktop.peak_mb();
  desktop.key("ctrl+s");
  desktop.wait("the save", includes("message", "Saved load.jsonl"));
  save_as(desktop, "load.tickrec");
  EXPECT_LT(desktop.peak_mb() - before, 40);
}

}  // namespace
}  // namespace tickscope::test
