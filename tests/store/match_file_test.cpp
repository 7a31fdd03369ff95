#include "engine/store/match/match_file.h"

#include <gtest/gtest.h>

#include "tests/support/joined.h"
#include "tests/support/match_cases.h"

namespace tickscope::test {
namespace {

class MatchFile : public testing::Test {
 protected:
  void SetUp() override {
    Progress progress;
    save_match(whole, folder / "match.tickrec", {}, progress);
    bytes = read_all(folder / "match.tickrec");
  }

  Scratch folder;
  Joined whole = joined(MadeMatch(plan_with({{.name = "blue", .clock = {0, 2000}}, {.name = "red"}}, 3)));
  std::string bytes;
};

TEST_F(MatchFile, KeepsEveryLogAndClock) {
  const Joined match(folder / "match.tickrec");
  EXPECT_EQ(match.warnings, "");
  ASSERT_EQ(match.peers.size(), 3U);
  for (const MatchPeer& peer : whole.peers) {
    const MatchPeer& kept = match.peer(peer.name);
    const auto facts_of = [](const MatchPeer& one) {
      const PeerLink& link = one.link;
      return std::tuple(one.role, link.offset_ms, link.error_ms, link.drift_ppm, link.rtt_ms, link.loss,
                        link.partner, one.last_ms());
    };
    EXPECT_EQ(facts_of(kept), facts_of(peer));
    EXPECT_TRUE(kept.recording.frame(Tick{40}).states == peer.recording.frame(Tick{40}).states);
  }
}

TEST_F(MatchFile, CutShortGivesThePeersThatAreLeftOrSaysWhyNot) {
  std::set<std::size_t> counts;
  for (std::size_t size = 16; size < bytes.size() - 1000; size += bytes.size() / 40) {
    try {
      const Joined match(folder.put("cut.tickrec", bytes.substr(0, size)));
      counts.insert(match.peers.size());
      EXPECT_TRUE(has(match.warnings, "cut off") || has(match.warnings, "incomplete")) << size;
      for (const MatchPeer& peer : match.peers)
        EXPECT_EQ(peer.link.offset_ms, whole.peer(peer.name).link.offset_ms);
    } catch (const InputError& error) {
      EXPECT_TRUE(has(error.what(), "cut.tickrec")) << error.what();
    }
  }
  EXPECT_EQ(counts, (std::set<std::size_t>{1, 2, 3}));
}

TEST_F(MatchFile, DamageNeverGivesAWrongFrameAsGood) {
  for (std::size_t at = 16; at < bytes.size(); at += bytes.size() / 60) {
    std::string damaged = bytes;
    damaged[at] = static_cast<char>(~damaged[at]);
    const std::filesystem::path path = folder.put("damaged.tickrec", damaged);
    if (const std::string refusal = refusal_of(path); refusal != "no error") {
      EXPECT_TRUE(has(refusal, "damaged.tickrec") && has(refusal, "the log of server is damaged")) << refusal;
      continue;
    }
    const Joined match(path);
    EXPECT_TRUE(match.peers.size() == 3 || has(match.warnings, "left out")) << at;
    for (const MatchPeer& peer : match.peers) {
      const Frame frame = peer.recording.frame(Tick{40});
      EXPECT_TRUE(frame.lost || frame.states == whole.peer(peer.name).recording.frame(Tick{40}).states) << at;
    }
  }
}

TEST_F(MatchFile, GoesOnlyIntoANewOrEmptyFolder) {
  Progress progress;
  EXPECT_TRUE(
      has(error_of([&] { save_match(whole, folder.path(), {}, progress); }), "needs a new or empty folder"));
  save_match(whole, folder / "logs", {}, progress);
  EXPECT_EQ(Joined(folder / "logs").peer("blue").link.offset_ms, whole.peer("blue").link.offset_ms);
}

TEST(MatchCases, EveryPlantedMatchOpensWithItsTrueOffsets) {
  ASSERT_EQ(planted_matches().size(), 35U);
  for (const std::filesystem::path& path : planted_matches()) {
    SCOPED_TRACE(path);
    const Joined match(path);
    EXPECT_FALSE(has(match.warnings, "different matches")) << match.warnings;
    const JsonDocument truth = truth_of(path);
    const std::optional<JsonValue> offsets = truth.root().find("offset_ms");
    if (!offsets) continue;
    for (const MatchPeer& peer : match.peers) {
      EXPECT_NEAR(peer.link.offset_ms.value_or(NAN), offsets->get(peer.name).number(),
                  std::min(3.0, peer.link.error_ms.value_or(0)));
    }
  }
}

TEST(MatchCases, EveryRealMatchOpensWithItsTrueOffsetsAndRoundTrips) {
  if (real_matches().empty()) GTEST_SKIP() << "the real matches are not there";
  for (const std::filesystem::path& path : real_matches()) {
    SCOPED_TRACE(path);
    const Joined match(path);
    EXPECT_FALSE(has(match.warnings, "different matches")) << match.warnings;
    const JsonDocument truth = truth_of(path);
    const PeerLink& base = match.peer(truth.root().get("reference").text()).link;
    for (const JsonValue peer : truth.root().get("peers").items()) {
      const PeerLink& link = match.peer(peer.get("name").text()).link;
      EXPECT_NEAR(link.offset_ms.value_or(NAN) - base.offset_ms.value_or(NAN), peer.get("offset_ms").number(),
                  3);
      EXPECT_NEAR(std::max(link.rtt_ms, base.rtt_ms).value_or(NAN), peer.get("rtt_ms").number(), 10);
      EXPECT_NEAR(std::max(link.loss, base.loss).value_or(NAN), peer.get("loss").number(), 0.005);
    }
  }
}

}  // namespace
}  // namespace tickscope::test
