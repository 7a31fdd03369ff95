#include "engine/store/match/follow_match.h"

#include <gtest/gtest.h>

#include <condition_variable>
#include <future>

#include "tests/support/joined.h"

namespace tickscope::test {
namespace {

class FollowMatch : public testing::Test {
 protected:
  void TearDown() override { progress.cancel(); }

  /// Waits for a match that meets the condition, which may also read `warnings` and `ended`.
  bool comes(const std::function<bool(const Match&)>& condition) {
    std::unique_lock lock(mutex);
    return changed.wait_for(lock, std::chrono::seconds(120), [&] { return latest && condition(*latest); });
  }
  bool comes_with(const std::string& names) {
    return comes([&](const Match& match) {
      std::string found;
      for (const MatchPeer& peer : match.peers) found += (found.empty() ? "" : " ") + peer.name;
      return ended && found == names;
    });
  }

  Scratch scratch;
  std::filesystem::path folder = scratch / "match";
  std::mutex mutex;
  std::condition_variable changed;
  std::optional<Match> latest;
  std::string warnings;
  bool ended = false;
  Progress progress;
  std::future<void> follower = std::async(std::launch::async, [this] {
    const auto take = [this](std::optional<Match> match, const Warnings& more, bool all_ended) {
      const std::scoped_lock lock(mutex);
      if (match) latest = std::move(match);
      for (const std::string& warning : more) warnings += warning + "\n";
      ended = all_ended;
      changed.notify_all();
    };
    follow_match(folder, take, progress);
  });
};

TEST_F(FollowMatch, WaitsForTheFolderAndPicksUpEachPeerAsItsLogGrows) {
  const MadeMatch made(plan_with({{.name = "red"}, {.name = "blue", .clock = {5000}}}, 3));
  made.write(0, folder / "server.jsonl");
  ASSERT_TRUE(comes_with("server"));
  made.write(1, folder / "red.jsonl");
  ASSERT_TRUE(comes_with("server red"));

  made.write(2, scratch / "blue");
  const std::string log = read_all(scratch / "blue");
  std::ofstream growing(folder / "blue.jsonl", std::ios::binary);
  growing << log.substr(0, log.size() / 2) << std::flush;
  ASSERT_TRUE(comes([&](const Match& match) { return match.find("blue") != nullptr && !ended; }));
  growing << log.substr(log.size() / 2) << std::flush;
  EXPECT_TRUE(comes([&](const Match& match) {
    const MatchPeer& blue = match.peer("blue");
    return ended && blue.recording.ticks().last == Tick{90} &&
           std::abs(blue.link.offset_ms.value_or(0) - made.offset_ms(2)) < 3;
  }));
}

TEST_F(FollowMatch, TakesTheNextRunAndDropsTheLogsThatWereDeleted) {
  MadeMatch(plan_with({{.name = "red"}}, 1)).write(folder);
  ASSERT_TRUE(comes_with("server red"));
  std::filesystem::remove(folder / "red.jsonl");
  MadeMatch(plan_with({{.name = "blue"}}, 2, 2)).write(folder);
  EXPECT_TRUE(comes_with("server blue"));
  EXPECT_TRUE(comes([](const Match& match) { return match.main().recording.ticks().last == Tick{40}; }));
}

TEST_F(FollowMatch, KeepsWhatCameBeforeABadRecord) {
  const MadeMatch made(plan_with({{}}, 3));
  made.write(0, folder / "server.jsonl");
  made.write(1, scratch / "red");
  const std::string log = read_all(scratch / "red");
  std::ofstream growing(folder / "red.jsonl", std::ios::binary);
  growing << log.substr(0, log.rfind('\n', log.size() / 2) + 1) << std::flush;
  ASSERT_TRUE(comes([](const Match& match) { return match.peers.size() == 2; }));
  growing << R"({"type":"frame","tick":"soon"})" << '\n' << std::flush;
  EXPECT_TRUE(comes([&](const Match& match) {
    return has(warnings, "red.jsonl") && match.peers.size() == 2 &&
           match.peers[1].recording.ticks().last > Tick{30};
  }));
}

TEST_F(FollowMatch, WarnsOfTwoPeersOfOneNameAndStopsWhenCancelled) {
  const MadeMatch made(plan_with({{}}, 1));
  made.write(folder);
  ASSERT_TRUE(comes_with("server red"));
  made.write(1, folder / "twin.jsonl");
  EXPECT_TRUE(comes([&](const Match&) { return has(warnings, "both have the peer name"); }));
  progress.cancel();
  EXPECT_THROW(follower.get(), Cancelled);
}

}  // namespace
}  // namespace tickscope::test
