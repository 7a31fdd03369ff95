// The duel and its demos, recorded and judged through the commands.
#include <fmt/core.h>

#include <algorithm>

#include "tests/app/cli.h"

namespace tickscope::test {
namespace {

/// Each has another seed. The last is so slow that the peers keep waiting.
constexpr std::array duel_links{"", "--seed 1 --rtt-ms 40 --jitter-ms 0 --loss 0",
                                "--seed 2 --rtt-ms 200 --jitter-ms 90 --loss 0.3",
                                "--seed 3 --rtt-ms 700 --jitter-ms 300 --loss 0.6"};

class DuelCommands : public Cli {
 protected:
  /// Returns the name of the new folder.
  std::string recorded(const std::string& arguments, int ticks = 600) {
    std::string name = fmt::format("match-{}", ++matches_);
    succeed(fmt::format("record {} -o {}/ --ticks {}", arguments, name, ticks));
    return name;
  }

  /// A .tickrec stores messages apart, so their place among a tick's other records is not kept.
  std::string messages_last(const std::string& log) const {
    return shell(fmt::format(R"(grep -v '"kind":"inputs"' {0}; grep '"kind":"inputs"' {0})", log)).out;
  }

 private:
  int matches_ = 0;
};

class DuelDemos : public DuelCommands, public testing::WithParamInterface<const char*> {};

TEST_P(DuelDemos, GiveTheirCauseAtEverySeedAndLink) {
  std::string cause = GetParam();
  std::ranges::replace(cause, '-', '_');
  for (const char* link : duel_links) {
    const std::string match = recorded(fmt::format("desync-{} {}", GetParam(), link));
    EXPECT_EQ(fields("desync " + match, {"same", "cause"}, 1), fmt::format(R"(false "{}")", cause)) << link;
  }
}

INSTANTIATE_TEST_SUITE_P(Causes, DuelDemos,
                         testing::Values("initial-state", "inputs", "not-restored", "hidden", "order",
                                         "precision", "rules"));

TEST_F(DuelCommands, TheCleanGameRollsBackOftenAndStaysTheSame) {
  for (const char* link : duel_links) {
    const std::string match = recorded(fmt::format("duel --encoding jsonl {}", link), 1200);
    EXPECT_EQ(fields("desync " + match, {"same", "cause"}), "true null") << link;
    EXPECT_GT(std::stoi(shell(fmt::format(R"(grep -c '"rollback"' {}/red.jsonl)", match)).out), 40) << link;
  }
}

TEST_F(DuelCommands, GuessesThatWereNeverConfirmedAreNoDesync) {
  EXPECT_EQ(fields("desync " + recorded("duel --loss 1", 60), {"cause"}), "null");
}

TEST_F(DuelCommands, RecordingTwiceGivesTheSameBytesAndAnotherSeedDoesNot) {
  for (const char* encoding : {"tickrec", "jsonl"}) {
    const auto logs = [&](int seed) {
      const std::string match = recorded(fmt::format("duel --encoding {} --seed {}", encoding, seed), 300);
      return read(match + "/red." + encoding) + read(match + "/blue." + encoding);
    };
    const std::string first = logs(5);
    EXPECT_TRUE(first == logs(5)) << encoding;
    EXPECT_TRUE(first != logs(6)) << encoding;
  }
}

TEST_F(DuelCommands, LogsConvertBothWaysWithoutLoss) {
  for (const char* scene : {"duel --rtt-ms 500 --jitter-ms 200 --loss 0.3", "desync-not-restored"}) {
    const std::string packed = recorded(scene) + "/red.tickrec";
    const std::string text = recorded(fmt::format("{} --encoding jsonl", scene)) + "/red.jsonl";
    succeed("convert " + packed + " unpacked.jsonl");
    succeed("convert " + text + " packed.tickrec");
    succeed("convert packed.tickrec again.jsonl");
    EXPECT_TRUE(contains(messages_last(text), R"("type":"rollback")"));
    EXPECT_TRUE(messages_last("unpacked.jsonl") == messages_last(text)) << scene;
    EXPECT_TRUE(messages_last("again.jsonl") == messages_last(text)) << scene;
  }
}

TEST_F(DuelCommands, AMatchOpensWithoutAWarningAndHasNoGlitch) {
  const std::string match = recorded("duel");
  const Finished info = run("info " + match);
  EXPECT_EQ(info.err, "");
  EXPECT_TRUE(contains(info.out, "2 peers"));
  EXPECT_TRUE(contains(output("state " + match + " --tick 0"), "boost=100 score=0"));
  EXPECT_EQ(output("glitches " + match), "No glitches.\n");
}

TEST_F(DuelCommands, AReplayVerifiesThroughRollbacksOfItsOwn) {
  succeed("record duel -o duel.tickrec --ticks 300 --rtt-ms 450 --loss 0.2");
  EXPECT_TRUE(contains(output("verify duel.tickrec --sync-test"), "Every tick up to 300 matches"));
}

TEST_F(DuelCommands, FlagsThatMeanNothingForItAreRefused) {
  const std::string record = "record duel -o match/ --ticks 1 ";
  for (const char* flag : {"--interp-ms", "--snapshot-hz", "--rtt-spread-ms", "--weapons", "--max-rewind-ms"})
    expect_refused(record + flag + " 50",
                   fmt::format("{}: the duel game has two peers, and no server", flag));
  expect_refused(record + "--fault muzzle", "must be one of none, initial-state, inputs");
  expect_refused(record + "--rtt-ms 2001", "must be from 0 to 2000");
  EXPECT_FALSE(std::filesystem::exists(folder / "match"));
}

TEST_F(DuelCommands, ASceneWithoutItsBodiesIsRefused) {
  folder.put("bare.json",
             R"({"format": "tickscope-scene", "version": 1, "game": {"name": "duel"}, "bodies": []})");
  expect_refused("record bare.json -o bare.tickrec --ticks 1", R"(the duel needs a body 1, for its "Red")");
}

}  // namespace
}  // namespace tickscope::test
