#include <gtest/gtest.h>

#include "engine/model/limits.h"
#include "tests/support/joined.h"

namespace tickscope::test {
namespace {

/// Writes the first plan's server and the second's other peers.
void write_mixture(const Scratch& folder, const MatchPlan& first, const MatchPlan& second) {
  MadeMatch(second).write(folder.path());
  MadeMatch(first).write(0, folder / (first.peers[0].name + ".jsonl"));
}

std::string mixture_refusal(const MatchPlan& first, const MatchPlan& second) {
  const Scratch folder;
  write_mixture(folder, first, second);
  return refusal_of(folder.path());
}

TEST(MatchFolder, RefusesAClientOfAnotherMatchWithTheSameNamesIdsAndKeys) {
  for (std::uint64_t seed = 1; seed <= 6; ++seed) {
    const WayPlan way{.hz = seed % 2 == 0 ? 30.0 : 0.0};
    const PeerPlan red{.up = way, .down = way, .drawn = seed < 3 ? 1 : 3};
    EXPECT_TRUE(has(mixture_refusal(plan_with({red}, 4, seed), plan_with({red}, 4, seed + 100)),
                    "red.jsonl and server.jsonl are from two different matches: only"))
        << seed;
  }
}

TEST(MatchFolder, RefusesAClientThatTheServerNeverHad) {
  MatchPlan other = plan_with({{.name = "blue"}}, 3, 2);
  EXPECT_TRUE(has(mixture_refusal(plan_with({{}}, 3), other), "two different matches"));
  other.string_ids = true;
  other.first_id = 500;
  EXPECT_TRUE(has(mixture_refusal(plan_with({{}}, 3), other), "no moving body in common"));
}

TEST(MatchFolder, RefusesMessagesThatNoClockFits) {
  MatchPlan first = plan_with({{.up = {.hz = 60}, .down = {.hz = 20}}});
  MatchPlan second = plan_with({{.up = {.hz = 20}, .down = {.hz = 60}}});
  first.speed = second.speed = 0;
  EXPECT_TRUE(has(mixture_refusal(first, second), "arrive before they leave"));

  // Where the poses agree, it is the same match with its messages numbered wrongly.
  first.speed = second.speed = 5;
  const Scratch folder;
  write_mixture(folder, first, second);
  const Joined match(folder.path());
  EXPECT_TRUE(has(match.warnings, "arrive before they leave"));
  EXPECT_FALSE(match.peers[1].link.offset_ms || match.peers[1].link.rtt_ms);
}

TEST(MatchFolder, WarnsOfAClientThatSharesOnlyWhatNeverMoves) {
  MatchPlan first = plan_with({{}}, 3, 1);
  MatchPlan second = plan_with({{}}, 3, 2);
  first.crates = second.crates = 8;
  const Scratch folder;
  write_mixture(folder, first, second);
  EXPECT_TRUE(has(Joined(folder.path()).warnings, "may be from two different matches"));
}

TEST(MatchFolder, RefusesPeersOfTwoMatches) {
  const MatchPlan first{.seconds = 2,
                        .peers = {{.name = "ann", .role = "peer"}, {.name = "bob", .role = "peer"}}};
  MatchPlan second = first;
  second.first_id = 500;
  EXPECT_TRUE(has(mixture_refusal(first, second), "no body in common"));
  second = first;
  second.peers[1].tick_hz = 60;
  EXPECT_TRUE(has(mixture_refusal(first, second), "different rates"));
  // Peers that differ from their first frame on have desynced.
  second = first;
  second.seed = 2;
  EXPECT_EQ(mixture_refusal(first, second), "no error");
}

TEST(MatchFolder, RefusesTwoServersAndTwoPeersOfOneName) {
  const Scratch folder;
  MatchPlan plan = plan_with({{}}, 1);
  MadeMatch(plan).write(folder.path());
  MadeMatch(plan).write(1, folder / "again.jsonl");
  EXPECT_TRUE(has(refusal_of(folder.path()), R"(again.jsonl and red.jsonl both have the peer name "red")"));
  plan.peers[0].name = "backup";
  MadeMatch(plan).write(0, folder / "again.jsonl");
  EXPECT_TRUE(has(refusal_of(folder.path()), "two different matches: both are a server's"));
}

TEST(MatchFolder, NeverTakesARightMatchForAMixture) {
  for (const double hz : {15, 0}) {
    for (const double speed : {0, 5, 60}) {
      const WayPlan way{.hz = hz};
      MatchPlan plan = plan_with(
          {{.name = "few", .tick_hz = 15, .up = way, .down = way, .drawn = 1},
           {.name = "none", .tick_hz = 15, .up = way, .down = way, .drawn = 0},
           {.name = "sparks", .tick_hz = 7, .up = way, .down = way, .own_bodies = 40},
           {.name = "far-behind", .tick_hz = 15, .up = way, .down = way, .from_s = 3, .behind_ms = 2800},
           {.name = "brief", .tick_hz = 15, .up = way, .down = way, .from_s = 2, .to_s = 2.2}},
          6);
      plan.speed = speed;
      EXPECT_FALSE(has(joined(MadeMatch(plan)).warnings, "different matches"))
          << hz << " Hz, " << speed << " m/s";
    }
  }
}

TEST(MatchFolder, TakesAClientThatLeavesFarBodiesWhereItLastSawThem) {
  MatchPlan plan = plan_with({{.updated = 1}}, 3);
  plan.bodies = 20;
  EXPECT_EQ(joined(MadeMatch(plan)).warnings, "");
}

TEST(MatchFolder, TakesAServerLogThatCoversLittleOfTheMatch) {
  MatchPlan plan = plan_with({{.tick_hz = 10, .up = {.hz = 0}, .down = {.hz = 0}}}, 40);
  plan.peers[0].log_from_s = 36;
  const Joined match = joined(MadeMatch(plan));
  EXPECT_FALSE(has(match.warnings, "different matches"));
  EXPECT_NEAR(match.peers[1].last_ms(), match.main().last_ms() - 120, 20);
}

TEST(MatchFolder, PassesOverFilesThatAreNotLogs) {
  const Scratch folder;
  EXPECT_TRUE(has(refusal_of(folder.path()), "this folder holds no logs"));
  folder.put("notes.txt", "Red's shot at 0:12 should have hit.\n");
  folder.put("shot.png", std::string("\x89PNG\r\n\x1a\n\0\0\0\0", 12));
  folder.put("truth.json", R"({"type": "truth"})");
  folder.put("empty.jsonl", "");
  MadeMatch(plan_with({{.name = "old"}}, 1)).write(folder / "yesterday");
  EXPECT_TRUE(has(refusal_of(folder.path()), "this folder holds no logs"));

  MadeMatch(plan_with({{}}, 1)).write(folder.path());
  const std::string log = read_all(folder / "red.jsonl");
  folder.put("red.jsonl~", log);
  folder.put("stillborn.jsonl", log.substr(0, log.find('\n') + 1));
  const Joined match(folder.path());
  EXPECT_EQ(match.peers.size(), 2U);
  EXPECT_TRUE(has(match.warnings, "empty.jsonl: it is empty"));
  EXPECT_TRUE(has(match.warnings, "stillborn.jsonl"));
  EXPECT_FALSE(has(match.warnings, "notes.txt"));
}

TEST(MatchFolder, NamesTheLogAndLineOfABadRecord) {
  const Scratch folder;
  MadeMatch(plan_with({{}}, 1)).write(folder.path());
  std::string log = read_all(folder / "red.jsonl");
  folder.put("red.jsonl", log.insert(log.find('\n') + 1, R"({"type":"send","tick":0,"kind":"move","key":1})"
                                                         "\n"));
  const std::string refusal = refusal_of(folder.path());
  EXPECT_TRUE(has(refusal, "red.jsonl") && has(refusal, "line 2")) << refusal;
}

TEST(MatchFolder, RefusesMoreThanTheLimitOfPeersBeforeReadingAny) {
  const Scratch folder;
  for (std::size_t i = 0; i <= limits::peers; ++i) {
    folder.put(fmt::format("{}.jsonl", i),
               R"({"type":"header","format":"tickscope","version":2,"tick_hz":60})"
               "\n"
               R"({"type":"frame","tick":"bad"})"
               "\n");
  }
  EXPECT_TRUE(has(refusal_of(folder.path()), "more logs than the limit of 128 peers"));
}

}  // namespace
}  // namespace tickscope::test
