// `glitches` on what a client drew.
#include "tests/app/cli.h"
#include "tests/support/stutter_match.h"

namespace tickscope::test {
namespace {

class StutterCli : public Cli {
 protected:
  void SetUp() override {
    StutterMatch({.string_ids = true, .jitter_ms = 0, .outage = StutterPlan::Outage::lost})
        .write(folder / "lossy");
  }
};

TEST_F(StutterCli, APeersRowsGiveTheReasonAndItsFigures) {
  const JsonDocument rows = json("glitches lossy --peer client0 --fail", 1);
  ASSERT_EQ(rows.root().size(), 1);
  EXPECT_EQ(pick(rows.root()[0], {"id", "kind", "peer", "reason", "count", "lost", "snapshot_kind"}),
            R"(1 "stall" "client0" "lost" 1 8 "snapshot")");
  EXPECT_NEAR(rows.root()[0].get("needed_buffer_ms").number(), 450, 1);
  EXPECT_TRUE(contains(rows.root()[0].get("bodies").dump(), R"("b1")"));
  EXPECT_EQ(output("glitches lossy --peer client0 --fail --threshold stall_seconds=1"), "No glitches.\n");
  succeed("convert lossy lossy.tickrec");
  EXPECT_EQ(output("glitches lossy.tickrec --peer client0"), output("glitches lossy --peer client0"));
}

TEST_F(StutterCli, WithoutAPeerItChecksTheServerAndNamesTheClients) {
  const Finished server = run("glitches lossy --fail");
  EXPECT_EQ(server.status, 0);
  EXPECT_TRUE(contains(server.err, "add --peer and one of client0"));
}

TEST_F(StutterCli, AClientsLogAloneAsksForTheFolder) {
  const Finished alone = run("glitches lossy/client0.jsonl");
  EXPECT_EQ(alone.out, "No glitches.\n");
  EXPECT_TRUE(contains(alone.err, "they need the server's log too"));
}

TEST_F(StutterCli, AStallCanBeDrawnButNotShrunk) {
  expect_refused("minimize lossy --peer client0 --glitch 1 -o small.tickrec", "it is what client0 drew");
  const std::string tick = json("glitches lossy --peer client0").root()[0].get("server_tick").dump();
  succeed("render lossy --ghost client0 --body b0 -o stall.png --tick " + tick);
  EXPECT_TRUE(read("stall.png").starts_with("\x89PNG"));
}

TEST_F(StutterCli, EachOfTheArenasDemosShowsItsFault) {
  for (const auto& [scene, expected] : {std::pair{"fault-stall-loss", R"("stall" "lost")"},
                                        {"fault-short-buffer", R"("stall" "short_buffer")"},
                                        {"fault-smear", R"("smear" "respawn")"},
                                        {"fault-dither", R"("dither" "out_of_order")"}}) {
    succeed(fmt::format("record {0} -o {0} --ticks 600", scene));
    const JsonDocument rows = json(fmt::format("glitches {} --peer blue-1", scene));
    ASSERT_GT(rows.root().size(), 0) << scene;
    EXPECT_EQ(pick(rows.root()[0], {"kind", "reason"}), expected);
  }
}

}  // namespace
}  // namespace tickscope::test
