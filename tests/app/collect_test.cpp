#include <atomic>
#include <deque>
#include <thread>

#include "tests/app/collector.h"

namespace tickscope::test {
namespace {

using Collect = CollectCli;

std::string numbered_lines(int count, const std::string& label = "line") {
  std::string text;
  for (int i = 0; i < count; ++i) text += fmt::format("{} {}\n", label, i);
  return text;
}

TEST_F(Collect, PrintsItsUrlFirstAndASummaryWhenItIsStopped) {
  for (const int signal : {SIGINT, SIGTERM}) {
    std::filesystem::remove_all(folder / "logs");
    Collector collector(folder);
    EXPECT_EQ(collector.first_line, fmt::format("http://127.0.0.1:{}/", collector.port));
    collector.store("red", "1", 0, "{\"type\":\"end\",\"tick\":1}\n");
    collector.store("blue", "2", 0, "{}\n");
    collector.post("blue", "2", 9, "{}\n");
    const Connection stalled(collector.port);
    if (signal == SIGINT) stalled.send("POST / HTTP/1.1\r\nHo");
    if (signal == SIGTERM) stalled.stop_sending();
    const Finished finished = collector.end(signal);
    EXPECT_EQ(finished.status, 0);
    EXPECT_EQ(finished.out,
              "peer  file        bytes  ended\n"
              "blue  blue.jsonl      3  no\n"
              "red   red.jsonl      24  yes\n"
              "Collected 2 logs in logs, with 27 bytes. Refused 1 request.\n");
  }
}

TEST_F(Collect, WithJsonPrintsOneValueAsSoonAsItListens) {
  Collector collector(folder, "--json");
  EXPECT_EQ(pick(JsonDocument(collector.first_line).root(), {"url", "port", "folder"}),
            fmt::format(R"("http://127.0.0.1:{0}/" {0} "logs")", collector.port));
  const Finished finished = collector.end(SIGTERM);
  EXPECT_EQ(finished.status, 0);
  EXPECT_EQ(finished.out, "");
  EXPECT_TRUE(contains(finished.err, "Collected 0 logs"));
}

TEST_F(Collect, HasHelpWithAnExampleAndTheManualNamesEveryFlag) {
  const std::string help = output("collect --help");
  EXPECT_TRUE(contains(help, "Example:\n  tickscope collect"));
  const std::string manual =
      read_all(std::filesystem::path(TICKSCOPE_SOURCE_DIR) / "docs/reference/commands.md");
  for (std::size_t at = help.find("--"); at != std::string::npos; at = help.find("--", at + 2))
    EXPECT_TRUE(contains(manual, help.substr(at, help.find_first_of(" \n", at) - at))) << help.substr(at, 20);
}

TEST_F(Collect, RefusesAFolderOrAPortThatItCannotHave) {
  const Collector first(folder);
  expect_refused("collect logs --port 0", "logs: another collector is writing there");
  expect_refused(fmt::format("collect other --port {}", first.port), "is in use");
  EXPECT_FALSE(std::filesystem::exists(folder / "other"));
  expect_refused("collect ball.json --port 0", "ball.json: cannot write logs in it");
  expect_refused("collect ball.json/logs --port 0", "ball.json/logs: cannot write logs in it");
  shell("mkdir linked; ln -s ../ball.json linked/.tickscope-collect");
  expect_refused("collect linked --port 0", ".tickscope-collect: cannot write");
  EXPECT_EQ(first.store("red", "1", 0, "a"), 1U);
}

TEST_F(Collect, StoresEachByteOnceHoweverItIsSent) {
  const Collector collector(folder);
  EXPECT_EQ(collector.store("red", "1", 0, "abc"), 3U);
  EXPECT_EQ(collector.store("red", "1", 0, "abc"), 3U);
  EXPECT_EQ(collector.store("red", "1", 0, "abcde"), 5U);
  EXPECT_EQ(collector.store("red", "1", 1, "b"), 5U);
  EXPECT_EQ(collector.store("red", "1", 4, "ef"), 6U);
  EXPECT_EQ(collector.store("red", "1", 6, ""), 6U);
  expect_refusal(collector.post("red", "1", 7, "h"), 409, "starts at byte 7, but the collector has only 6");
  expect_refusal(collector.post("red", "1", 4, "xyz"), 409, "differs from what red.jsonl already holds");
  expect_refusal(collector.post("blue", "2", 7, "h"), 409, "has only 0");
  EXPECT_EQ(read("logs/red.jsonl"), "abcdef");
  EXPECT_EQ(log_names(), "red.jsonl");
}

TEST_F(Collect, StoresCopiesThatArriveAtOnceOnlyOnce) {
  const Collector collector(folder);
  const std::string log = numbered_lines(2000);
  std::vector<std::jthread> senders(8);
  for (std::size_t i = 0; i < senders.size(); ++i) {
    senders[i] = std::jthread([&, step = 1000 + 300 * (i % 3)] {
      for (std::size_t at = 0; at < log.size(); at += step)
        collector.store("red", "1", at, log.substr(at, step));
    });
  }
  senders.clear();
  EXPECT_EQ(log_names(), "red.jsonl");
  EXPECT_EQ(read("logs/red.jsonl"), log);
}

TEST_F(Collect, StoresNothingOfABatchThatIsCutShort) {
  const Collector collector(folder);
  collector.store("red", "1", 0, "abc");
  const std::string request = batch_request("red", "1", 3, "defgh").text();
  const Connection connection(collector.port);
  connection.send(request.substr(0, request.size() - 2));
  connection.stop_sending();
  EXPECT_NE(connection.answer().status, 200);
  EXPECT_EQ(read("logs/red.jsonl"), "abc");
}

TEST_F(Collect, KeepsWhatItAcknowledgedThroughKillsAndCarriesOn) {
  const std::string log = numbered_lines(20'000);
  constexpr std::size_t step = 3001;
  std::atomic<std::size_t> acknowledged = 0;
  while (acknowledged < log.size()) {
    Collector collector(folder);
    const std::size_t enough = std::min(acknowledged + 8 * step, log.size());
    std::atomic<bool> sending = true;
    std::jthread sender([&] {
      // It begins by sending the last batch again, as if its answer had been lost.
      for (std::size_t at = std::max<std::size_t>(acknowledged, step) - step; at < log.size(); at += step) {
        if (collector.post("r\xff\n", "1", at, log.substr(at, step)).status != 200) break;
        acknowledged = std::min(at + step, log.size());
      }
      sending = false;
    });
    while (acknowledged < enough && sending) std::this_thread::yield();
    collector.end(SIGKILL);
    sender.join();
    ASSERT_GE(acknowledged, enough);
    ASSERT_TRUE(read("logs/r.jsonl").starts_with(log.substr(0, acknowledged)));
  }
  EXPECT_EQ(log_names(), "r.jsonl");
  EXPECT_TRUE(read("logs/r.jsonl") == log);
}

TEST_F(Collect, CarriesOnAfterACrashThatToreItsIndex) {
  Collector(folder).store("red", "1", 0, "abc");
  shell(R"(printf '{"file":"blu' >> logs/.tickscope-collect)");
  Collector(folder).store("blue", "2", 0, "uvw");
  const Collector collector(folder);
  EXPECT_EQ(collector.store("red", "1", 3, "d"), 4U);
  EXPECT_EQ(collector.store("blue", "2", 0, "uvwx"), 4U);
  EXPECT_EQ(log_names(), "blue.jsonl red.jsonl");
}

TEST_F(Collect, ServesAHundredPeersWhileOthersHoldConnectionsOpen) {
  const Collector collector(folder);
  std::deque<Connection> idle;
  for (int i = 0; i < 100; ++i) idle.emplace_back(collector.port).send("POST / HTTP/1.1\r\n");
  std::vector<std::jthread> senders(100);
  for (std::size_t i = 0; i < senders.size(); ++i) {
    senders[i] = std::jthread([&, name = fmt::format("p{}", i)] {
      const std::string log = numbered_lines(3, name);
      collector.store(name, "1", 0, log.substr(0, 9));
      EXPECT_TRUE(collector.post(name, "1", 9, log.substr(9)).has("Connection: close"));
      EXPECT_EQ(read("logs/" + name + ".jsonl"), log);
    });
  }
}

TEST_F(Collect, NeverLetsANameChooseAPath) {
  shell("mkdir logs logs/dir.jsonl; ln -s ../ball.json logs/link.jsonl; ln -s ../new logs/dangling.jsonl");
  folder.put("logs/MINE.jsonl", "mine");
  const std::string ball = read("ball.json");
  Collector collector(folder);
  const std::vector<std::pair<std::string, std::string>> names{
      {"../up", "up"},
      {"/abs/path", "abs_path"},
      {"abs\\path", "abs_path-2"},
      {"..", "peer"},
      {".", "peer-2"},
      {"玩家", "peer-3"},
      {{"a\0b", 3}, "a_b"},
      {".hidden~", "hidden"},
      {"-rf", "rf"},
      {"Red", "Red"},
      {"red", "red-2"},
      {"red-2", "red-2-2"},
      {"NUL", "peer-NUL"},
      {"com1.", "peer-com1"},
      {"link", "link-2"},
      {"dir", "dir-2"},
      {"mine", "mine-2"},
      {"dangling", "dangling-2"},
      {"\x1b[2J\n", "2J"},
      {"a&run=b%41+", "a_run_b_41"},
      {std::string(1024, 'x'), std::string(48, 'x')}};
  for (const auto& [name, stem] : names) collector.store(name, "1", 0, "of " + name);
  for (const auto& [name, stem] : names) EXPECT_EQ(read("logs/" + stem + ".jsonl"), "of " + name) << stem;
  expect_refusal(collector.post(std::string(1025, 'x'), "1", 0, "a"), 400, "a name of 1 to 1024 bytes");
  expect_refusal(collector.post(std::string(5000, 'x'), "1", 0, ""), 414, "too long");
  EXPECT_EQ(read("ball.json"), ball);
  EXPECT_EQ(read("logs/MINE.jsonl"), "mine");
  EXPECT_EQ(file_count(), 3);
  const Finished finished = collector.end(SIGTERM);
  EXPECT_TRUE(contains(finished.out, "[2J") && contains(finished.err, "[2J"));
  EXPECT_FALSE(contains(finished.out + finished.err, "\x1b"));
}

TEST_F(Collect, DoesNotFollowALinkPutInPlaceOfItsFile) {
  const Collector collector(folder);
  collector.store("red", "1", 0, "abc");
  shell("mv logs/red.jsonl moved; ln -s ../moved logs/red.jsonl");
  expect_refusal(collector.post("red", "1", 3, "d"), 409, "Its file was deleted");
  EXPECT_EQ(read("moved"), "abc");
}

TEST_F(Collect, RefusesABatchThatIsTooLargeInAnyForm) {
  const Collector collector(folder);
  const std::string most(1 << 20, 'a');
  expect_refusal(collector.post("red", "1", 0, most + "a"), 413, "--max-request-mb");
  expect_refusal(collector.post("red", "1", 0, std::string(20 << 20, 'a')), 413, "limit of 1048576 bytes");
  const auto chunked = [&](const std::string& last) {
    return collector.ask_raw(
        fmt::format("{}Transfer-Encoding: chunked\r\n\r\n{:x}\r\n{}\r\n{:x}\r\n{}\r\n0\r\n\r\n",
                    HttpRequest{}.head(), most.size() - 1, most.substr(1), last.size(), last));
  };
  expect_refusal(chunked("aa"), 413, "--max-request-mb");
  expect_refusal(
      collector.ask({.headers = "Content-Encoding: gzip\r\n", .body = shell("echo {} | gzip").out}), 415,
      "may not be compressed");
  EXPECT_EQ(log_names(), "");
  EXPECT_EQ(chunked("a").body, R"({"stored":1048576})");
}

TEST_F(Collect, RefusesAPeerBeyondTheLimitButNotANewRunOfOneThatItHas) {
  const Collector collector(folder, "--max-peers 2");
  collector.store("red", "1", 0, "a");
  collector.store("blue", "2", 0, "a");
  expect_refusal(collector.post("green", "3", 0, "a"), 403, "limit of 2 peers");
  collector.store("red", "4", 0, "a");
  EXPECT_EQ(log_names(), "blue.jsonl red-2.jsonl red.jsonl");
}

TEST_F(Collect, KeepsToItsLimitOnDiskAcrossARestartUntilLogsAreDeleted) {
  const std::string third(350'000, 'a');
  Collector(folder, "--max-disk-mb 1").store("red", "1", 0, third + third);
  const Collector collector(folder, "--max-disk-mb 1");
  expect_refusal(collector.post("red", "1", 700'000, third), 507, "limit of 1 MB");
  expect_refusal(collector.post("blue", "2", 0, third), 507, "--max-disk-mb");
  EXPECT_EQ(collector.store("red", "1", 350'000, third), 700'000U);
  std::filesystem::remove(folder / "logs/red.jsonl");
  EXPECT_EQ(collector.store("blue", "2", 0, third), 350'000U);
}

TEST_F(Collect, SaysWhenTheSystemRefusesAWriteAndKeepsWhatItHad) {
  const std::string log = numbered_lines(10'000);
  {
    const Collector collector(folder, "", "ulimit -f 16;");
    collector.store("red", "1", 0, log.substr(0, 1000));
    expect_refusal(collector.post("red", "1", 1000, log.substr(1000)), 507, "red.jsonl: cannot write");
  }
  EXPECT_EQ(Collector(folder).store("red", "1", 1000, log.substr(1000)), log.size());
  EXPECT_TRUE(read("logs/red.jsonl") == log);
}

}  // namespace
}  // namespace tickscope::test
