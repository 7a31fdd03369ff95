// A match in the real window, from opening its folder to a clip of its dispute.
#include "tests/support/duel.h"
#include "tests/window/steps.h"

namespace tickscope::test {
namespace {

constexpr unsigned screen_amber = 0xFFB13DU;

auto reading(const std::string& words) {
  return [words](const Seen& now) { return now.reads(words); };
}

TEST(MatchWindow, OpensAFolderOnItsFaultAndClipsThatWithEveryPeer) {
  Desktop desktop;
  duel::write_logs(desktop.folder);
  desktop.launch();
  desktop.key("ctrl+o");
  desktop.point_at("file name");
  desktop.xdotool({"type", "duel"});
  desktop.key("Return");
  desktop.wait("the folder's logs", reading("server.jsonl"));
  desktop.click("this folder");
  const Seen opened = desktop.wait("the dispute", includes("outcome", "denied"));
  EXPECT_EQ(opened.number("peers"), 3);
  for (const char* words : {"3 peers, clocks within 11 ms", "The server rewound to another moment",
                            "denied, 95 cm apart", "Not checked"})
    desktop.wait(words, reading(words));
  desktop.screenshot("match-findings");

  export_as(desktop, "clip", "dispute.tickrec");
  const auto clip = run_tickscope({"shots", desktop.folder / "dispute.tickrec", "--json"});
  EXPECT_EQ(JsonDocument(clip.out).root()[0].get("cause").text(), "rewind_time");
  const auto info = run_tickscope({"info", desktop.folder / "dispute.tickrec", "--json"});
  EXPECT_EQ(JsonDocument(info.out).root().get("peers").size(), 3);
  EXPECT_LT(JsonDocument(info.out).root().get("ticks").number(), duel::last_tick);
}

TEST(MatchWindow, TheStartScreenOffersTheArenasLogs) {
  Desktop desktop(1600, 900);
  desktop.launch();
  desktop.click("demo logs");
  const Seen opened = desktop.wait("a dispute", includes("explanation", "too little"));
  EXPECT_GT(opened.number("peers"), 2);
  desktop.wait("the clocks", reading("peers, clocks within"));
  desktop.click("both screens");
  desktop.wait("how far behind", reading("ms behind"));
  desktop.point_at("ruler",
                   static_cast<double>(opened.number("tick")) / static_cast<double>(opened.number("last")));
  desktop.xdotool({"click", "--repeat", "9", "4"});
  desktop.point_at("Inspector");
  desktop.wait_idle();
  desktop.screenshot("match");
}

TEST(MatchWindow, ShowsScreensMessagesAndLinks) {
  Desktop desktop;
  duel::write_logs(desktop.folder);
  desktop.launch({"duel"});
  desktop.wait("the dispute", includes("outcome", "denied"));
  desktop.click("both screens");
  for (const char* words : {"server, tick 100", "red's screen, tick 200", "75 cm and 150 ms behind"})
    desktop.wait(words, reading(words));
  desktop.screenshot("match-screens");

  desktop.click("screen alone");
  desktop.key("p");
  desktop.wait("blue's screen alone", [](const Seen& now) {
    return now.reads("blue's screen, tick 200") && !now.reads("server, tick 100");
  });
  desktop.key("Escape");
  desktop.click("screen ghost");
  desktop.wait("the ghost", includes("legend", "blue's screen"));
  desktop.wait_idle();
  const long with_ghost = desktop.find(screen_amber, "viewport").count;
  desktop.click("screen ghost");
  desktop.wait("no ghost", equals("screens", 0));
  desktop.wait_idle();
  EXPECT_GT(with_ghost, 20);
  EXPECT_EQ(desktop.find(screen_amber, "viewport").count, 0);

  desktop.click("Peers");
  desktop.click("peer 2");
  desktop.click("Round trip");
  desktop.click("Loss");
  for (const char* words :
       {"-5000.000 s", "Within 11 ms, from its messages", "Round trip of red: 80 ms", "Loss of red: 5.0%"})
    desktop.wait(words, reading(words));

  desktop.point_at("peer lanes", 0.3);
  desktop.xdotool({"click", "--repeat", "8", "4"});
  desktop.wait_idle();
  desktop.click("a message");
  for (const char* words : {"Usual delay", "100 bytes", "40.0 ms"}) desktop.wait(words, reading(words));
  desktop.screenshot("match-messages");
}

TEST(MatchWindow, AFolderWithAReplayCanBeTakenOverAndGoneBackTo) {
  Desktop desktop;
  std::filesystem::create_directory(desktop.folder / "logs");
  ASSERT_EQ(
      run_tickscope({"record", "joints", "-o", desktop.folder / "logs/run.tickrec", "--ticks", "60"}).status,
      0);
  desktop.launch({"logs", "--tick", "30"});
  desktop.wait("verification", holds("verified"));
  desktop.wait_idle();
  desktop.key("ctrl+r");
  desktop.wait("the take-over", [](const Seen& now) { return now.is("live") && now.number("tick") > 40; });
  desktop.key("ctrl+r");
  EXPECT_FALSE(desktop.wait("its end", [](const Seen& now) { return !now.is("live"); }).reads("Findings"));
  desktop.key("ctrl+z");
  desktop.point_at("bring back 0");
  desktop.click("Findings");
  desktop.wait("the match's findings", reading("All peers"));
  EXPECT_EQ(desktop.quit(), 0);
}

}  // namespace
}  // namespace tickscope::test
