// `tickscope desync`: what it prints, how it exits, and the memory that it takes.
#include <sys/resource.h>

#include "tests/app/cli.h"
#include "tests/support/rollback_match.h"

namespace tickscope::test {
namespace {

using DesyncCli = Cli;

TEST_F(DesyncCli, ADesyncExitsWithOneAndGivesEveryField) {
  write_rollback_match({.fault = "rules", .peers = 3, .ids = RollbackPlan::Ids::wide, .hashes = false},
                       folder / "m");
  const JsonDocument found = json("desync m", 1);
  EXPECT_EQ(pick(found.root(), {"same", "tick", "body", "field", "cause", "odd_peers", "hashes"}),
            R"(false 30 9007199254740993 "ammo" "rules" ["b"] {})");
  const JsonValue values = found.root().get("values");
  EXPECT_EQ(values.get("a").number() - values.get("b").number(), 5);
  EXPECT_EQ(found.root().get("differences").dump(),
            R"([{"body":9007199254740993,"field":"ammo","values":)" + values.dump() + "}]");
  const std::string text = output("desync m --fail", 1);
  EXPECT_TRUE(text.starts_with("Desync at tick 30: rules\n" + found.root().get("explanation").text()))
      << text;
  succeed("desync m --ignore ammo");
  succeed("desync m --tolerance 5");
  succeed("convert m m.tickrec");
  EXPECT_EQ(output("desync m.tickrec", 1), text);
}

TEST_F(DesyncCli, AMatchInSyncSaysHowFarItWasCompared) {
  write_rollback_match({}, folder / "m");
  EXPECT_EQ(fields("desync m --fail", {"same", "tick", "body", "field", "values", "differences", "cause",
                                       "explanation", "compared"}),
            R"(true null null null null null null null {"first_tick":0,"frames":59,"last_tick":58})");
  EXPECT_TRUE(output("desync m").starts_with("In sync. Compared a and b in 59 frames, from tick 0 to 58"));
}

TEST_F(DesyncCli, WhatCannotBeComparedIsRefused) {
  write_rollback_match({}, folder / "m");
  expect_refused("desync m/a.jsonl", "m/a.jsonl: this is one log");
  expect_refused("desync $DATA/matches/prediction-clean-1", "use `tickscope corrections`");
  write_rollback_match({.hashes = false}, folder / "m");
  folder.put("m/b.jsonl", R"({"type":"header","format":"tickscope","version":2,"tick_hz":60,)"
                          R"("peer":{"name":"b","role":"peer"}})"
                          "\n"
                          R"({"type":"frame","tick":0,"hash":"h"})"
                          "\n");
  expect_refused("desync m --json", "Nothing could be compared: the logs share no poses, fields or hashes");
}

TEST_F(DesyncCli, ItsMemoryDoesNotGrowWithTheMatch) {
  // The caches of frames are full by the shorter one's end.
  const auto peak_mb_of = [&](int ticks) {
    write_rollback_match({.fault = "not_restored", .ticks = ticks, .fault_after = ticks - 20}, folder / "m");
    EXPECT_EQ(fields("desync m", {"tick", "cause"}, 1), fmt::format(R"({} "not_restored")", ticks - 20));
    rusage usage{};
    getrusage(RUSAGE_CHILDREN, &usage);
    return usage.ru_maxrss / 1024;
  };
  const long shorter = peak_mb_of(17'000);
  EXPECT_LE(peak_mb_of(68'000), shorter + 5);
}

}  // namespace
}  // namespace tickscope::test
