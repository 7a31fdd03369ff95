// The real window follows a folder that a collector fills.
#include "tests/app/collector.h"
#include "tests/support/made_match.h"
#include "tests/window/steps.h"

namespace tickscope::test {
namespace {

TEST(CollectWindow, ShowsPeersAsTheyJoinReloadAndGoOnToTheNextMatch) {
  Desktop desktop(1600, 900);
  const Collector collector(desktop.folder);
  desktop.launch({"--follow", "logs"});
  desktop.wait("the empty folder", [](const Seen& now) { return now.reads("Waiting for logs in logs"); });

  const auto log_of = [&](const MadeMatch& match, std::size_t peer) {
    match.write(peer, desktop.folder / "made");
    return read_all(desktop.folder / "made");
  };
  // Nearly every batch ends inside a line, and the first inside the header.
  const auto send = [&](const char* peer, const char* run, const std::string& log, std::size_t tenths) {
    const std::size_t end = log.size() * tenths / 10;
    for (std::size_t at = collector.store(peer, run, 0, log.substr(0, 40));
         at < end && !testing::Test::HasFailure();)
      at = collector.store(peer, run, at, log.substr(at, std::min<std::size_t>(4001, end - at)));
  };
  const MadeMatch first({.peers = {{.name = "server", .role = "server"}, {}, {.name = "blue"}}});
  send("server", "1", log_of(first, 0), 4);
  const long early = desktop.wait("the server", reaches("last", 30)).number("last");
  send("red", "1", log_of(first, 1), 4);
  desktop.wait("red", equals("peers", 2));
  send("server", "1", log_of(first, 0), 9);
  send("blue", "1", log_of(first, 2), 9);
  desktop.wait("blue", equals("peers", 3));
  desktop.wait("more of the server", reaches("last", early + 50));
  desktop.wait("the badge", [](const Seen& now) { return now.reads("live"); });
  desktop.screenshot("collect-live");

  send("server", "1", log_of(first, 0), 10);
  send("blue", "1", log_of(first, 2), 10);
  send("red", "2", log_of(first, 1), 10);
  // Red's first log never ends, so this shows that it has left.
  desktop.wait("the end", [](const Seen& now) { return now.number("peers") == 3 && !now.reads("live"); });

  const MadeMatch next(
      {.seed = 2, .seconds = 2, .peers = {{.name = "server", .role = "server"}, {.name = "green"}}});
  send("server", "2", log_of(next, 0), 10);
  send("green", "2", log_of(next, 1), 10);
  desktop.wait("the next match",
               [](const Seen& now) { return now.number("peers") == 2 && now.number("last") == 60; });
  desktop.screenshot("collect-next");
  EXPECT_EQ(desktop.quit(), 0);
}

}  // namespace
}  // namespace tickscope::test
