#include "tests/app/collector.h"
#include "tests/support/game_log.h"
#include "tests/support/made_match.h"

namespace tickscope::test {
namespace {

/// A log is known by its last tick.
std::string log_to_tick(const std::string& name, const char* role, long last) {
  GameLog log(10, fmt::format(R"("peer":{{"name":"{}","role":"{}"}})", name, role));
  log.spawn(0, "1");
  for (long tick = 0; tick <= last; ++tick) log.frame(tick, fmt::format("[1,{},0]", tick));
  return log.text() + fmt::format(R"({{"type":"end","tick":{}}})", last) + "\n";
}

class CollectRuns : public CollectCli {
 protected:
  void send(const std::string& name, const char* role, long last) const {
    collector->store(name, std::to_string(last), 0, log_to_tick(name, role, last));
  }
  /// All but its `end`.
  void start(const std::string& name, const char* role, long last) const {
    const std::string log = log_to_tick(name, role, last);
    collector->store(name, std::to_string(last), 0, log.substr(0, log.rfind('{')));
  }
  std::string peers(const std::string& flags = "") const {
    const JsonDocument info = json("info logs " + flags);
    std::string text;
    for (const JsonValue peer : info.root().get("peers").items())
      text +=
          fmt::format("{}{}:{}", text.empty() ? "" : " ", peer.get("name").text(), peer.get("ticks").dump());
    return text;
  }

  std::optional<Collector> collector{std::in_place, folder};
};

TEST_F(CollectRuns, TheFolderOpensAsIfTheGamesHadWrittenIt) {
  succeed("record arena -o made/ --ticks 120 --rtt-ms 100");
  for (const auto& file : std::filesystem::directory_iterator(folder / "made")) {
    const std::string log = read_all(file);
    for (std::size_t at = 0; at < log.size(); at += 20'011)
      collector->store(file.path().stem(), "1", at, log.substr(at, 20'011));
  }
  const Finished collected = run("info logs --json");
  EXPECT_EQ(collected.err, "");
  EXPECT_GT(JsonDocument(collected.out).root().get("peers").size(), 1U);
  EXPECT_EQ(pick(JsonDocument(collected.out).root(), {"peers"}), fields("info made", {"peers"}));
}

TEST_F(CollectRuns, AClientThatStartsAgainReplacesOnlyItself) {
  start("server", "server", 30);
  start("red", "client", 11);
  start("blue", "client", 12);
  collector.emplace(folder);
  send("red", "client", 13);
  EXPECT_TRUE(contains(collector->said(), "red-2.jsonl takes the place of red.jsonl")) << collector->said();
  send("red", "client", 11);
  EXPECT_EQ(read("logs/red.jsonl"), log_to_tick("red", "client", 11));
  EXPECT_EQ(read("logs/red-2.jsonl"), log_to_tick("red", "client", 13));
  EXPECT_EQ(peers(), "server:30 blue:12 red:13");
  EXPECT_TRUE(contains(run("info logs").err, "it holds 2 runs"));
  EXPECT_EQ(peers("--run 1"), "server:30 blue:12 red:11");
  EXPECT_EQ(peers("--run 2"), "server:30 blue:12 red:13");
  expect_refused("info logs --run 3", "there is no run 3; it holds 2");
}

TEST_F(CollectRuns, AServerThatStartsAgainStartsTheNextMatchWhateverItsName) {
  send("server", "server", 30);
  send("red", "client", 11);
  send("server", "server", 31);
  send("green", "client", 12);
  send("room 2", "server", 32);
  send("red", "client", 13);
  EXPECT_EQ(peers("--run 1"), "server:30 red:11");
  EXPECT_EQ(peers("--run 2"), "server:31 green:12");
  EXPECT_EQ(peers(), "room 2:32 red:13");
}

TEST_F(CollectRuns, ClientsMayReachTheNextMatchBeforeItsServer) {
  start("server", "server", 30);
  start("red", "client", 11);
  start("blue", "client", 12);
  send("server", "server", 30);
  send("red", "client", 13);
  start("green", "client", 14);
  send("server", "server", 31);
  EXPECT_EQ(peers("--run 1"), "server:30 blue:12 red:11");
  EXPECT_EQ(peers("--run 2"), "server:31 green:14 red:13");
  EXPECT_EQ(peers(), "server:31 green:14 red:13");
}

TEST_F(CollectRuns, AClientThatOnlySeemedToBeOfTheNextMatchIsLeftOutOfIt) {
  const auto send_made = [&](const MadeMatch& match, std::size_t peer, const std::string& run) {
    match.write(peer, folder / "made");
    collector->store(match.plan().peers[peer].name, run, 0, read("made"));
  };
  const MadeMatch first({});
  const MadeMatch next(
      {.seed = 2, .seconds = 2, .peers = {{.name = "server", .role = "server"}, {.name = "green"}}});
  send_made(first, 0, "1");
  send_made(first, 1, "1");
  send_made(first, 1, "2");
  send_made(next, 0, "3");
  send_made(next, 1, "3");
  EXPECT_EQ(peers(), "server:60 green:60");
  EXPECT_TRUE(
      contains(run("info logs").err, "red-2.jsonl: it began before server-2.jsonl and does not fit it"));
}

TEST_F(CollectRuns, APeerOfARollbackGameThatStartsAgainStartsTheNextMatch) {
  send("a", "peer", 10);
  send("b", "peer", 11);
  send("a", "peer", 12);
  send("c", "peer", 13);
  EXPECT_EQ(peers("--run 1"), "a:10 b:11");
  EXPECT_EQ(peers(), "a:12 c:13");
}

TEST_F(CollectRuns, AHeaderThatComesInPiecesCountsTheSame) {
  send("server", "server", 30);
  send("red", "client", 11);
  const std::string log = log_to_tick("other", "server", 31);
  for (std::size_t at = 0; at < log.size(); at += 50) collector->store("other", "31", at, log.substr(at, 50));
  send("blue", "client", 12);
  EXPECT_EQ(peers("--run 1"), "server:30 red:11");
  EXPECT_EQ(peers(), "other:31 blue:12");
}

TEST_F(CollectRuns, LogsThatItDidNotWriteAreLeftAsTheyAreAndStillCount) {
  folder.put("logs/server.jsonl", log_to_tick("server", "server", 30));
  folder.put("logs/red.jsonl", log_to_tick("red", "client", 11));
  folder.put("blue.jsonl", log_to_tick("blue", "client", 12));
  succeed("convert blue.jsonl logs/old.tickrec");
  send("red", "client", 13);
  send("blue", "client", 14);
  EXPECT_EQ(read("logs/red.jsonl"), log_to_tick("red", "client", 11));
  EXPECT_EQ(peers("--run 1"), "server:30 blue:12 red:11");
  EXPECT_EQ(peers(), "server:30 blue:14 red:13");

  send("server", "server", 31);
  folder.put("logs/old.tickrec", log_to_tick("native", "client", 25));
  EXPECT_TRUE(contains(peers(), "server:31 blue:14 native:25")) << peers();
}

TEST_F(CollectRuns, TheUserMayDeleteLogsOrTheWholeFolderWhileItRuns) {
  for (const long last : {30, 31, 32}) send("server", "server", last);
  shell("rm logs/server-2.jsonl");
  EXPECT_EQ(peers(), "server:32");
  shell("rm logs/server-3.jsonl");
  EXPECT_EQ(peers(), "server:30");

  shell("rm logs/*");
  folder.put("logs/server.jsonl", log_to_tick("server", "server", 33));
  send("red", "client", 11);
  EXPECT_EQ(peers(), "server:33 red:11");

  shell("rm -r logs");
  expect_refusal(collector->post("red", "11", 5, "a"), 409, "Its file was deleted");
  send("server", "server", 34);
  send("server", "server", 35);
  EXPECT_EQ(peers(), "server:35");
  expect_refused("collect logs --port 0", "another collector");
}

}  // namespace
}  // namespace tickscope::test
