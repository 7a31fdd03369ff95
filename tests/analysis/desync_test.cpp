// Planted and real desyncs give their truth.
#include "engine/analysis/desync/findings.h"
#include "engine/store/match/match_file.h"
#include "tests/analysis/desync_logs.h"
#include "tests/support/match_cases.h"
#include "tests/support/sanitized.h"

namespace tickscope::test {
namespace {

std::string true_outcome(JsonValue truth) {
  if (truth.get("tick").is_null()) return "same";
  return fmt::format("{} {}{}", truth.get("tick").dump(), truth.get("cause").text(),
                     truth.get("field").is_null() ? "" : " " + truth.get("field").text());
}

TEST(Desync, EachPlantedMatchGivesItsTruth) {
  int checked = 0;
  for (const std::filesystem::path& match : planted_matches()) {
    if (!match.filename().string().starts_with("rollback-")) continue;
    EXPECT_EQ(outcome_of(desync_at(match)), true_outcome(truth_of(match).root())) << match;
    ++checked;
  }
  EXPECT_EQ(checked, 9);
}

TEST(Desync, ARealGameGivesItsTruth) {
  std::vector<std::filesystem::path> matches = real_matches();
  std::erase_if(matches, [](const auto& match) { return !match.filename().string().starts_with("pong-"); });
  if (matches.empty()) GTEST_SKIP() << "the real matches are not here";
  for (const std::filesystem::path& match : matches) {
    SCOPED_TRACE(match);
    const JsonDocument truth = truth_of(match);
    const DesyncReport report = desync_at(match);
    ASSERT_EQ(outcome_of(report), true_outcome(truth.root()));
    if (!report.desync) {
      EXPECT_EQ(raw(report.compared.ticks->last), truth.root().get("confirmed_until").number());
      continue;
    }
    const JsonValue expected = truth.root().get("differences");
    // The truth has the game's own variables. The poses that copy them come after those.
    const auto is_field = [](const PeerDifference& found) { return found.part == StateName::Part::field; };
    ASSERT_EQ(std::ranges::count_if(report.desync->differences, is_field), std::ssize(expected.items()));
    for (std::size_t i = 0; i < expected.size(); ++i) {
      const PeerDifference& found = report.desync->differences[i];
      EXPECT_EQ(found.body, expected[i].get("body").key());
      EXPECT_EQ(found.field, expected[i].get("field").text());
      for (std::size_t peer = 0; peer < report.peers.size(); ++peer)
        EXPECT_EQ(found.values[peer],
                  FieldValue(expected[i].get("values").get(report.peers[peer].name).number()));
    }
  }
}

RollbackPlan any_rollback_plan(std::uint64_t seed, const std::string& fault) {
  Random random(seed);
  const auto below = [&](int count) { return static_cast<int>(random.below(count)); };
  RollbackPlan plan{.seed = seed,
                    .fault = fault,
                    .peers = 2 + below(3),
                    .first_tick = below(2) * below(100'000),
                    .ticks = 50,
                    .fault_after = 3 + below(35),
                    .delay = fault == "not_restored" ? 1 + below(7) : below(8),
                    .crates = 2 + below(3),
                    .tick_hz = std::array{10.0, 24.0, 60.0, 128.0}[below(4)],
                    .unit = std::array{0.01, 1.0, 32.0, 1000.0}[below(4)],
                    .ids = static_cast<RollbackPlan::Ids>(below(3)),
                    .logs_restored = below(2) == 0,
                    .hashes = fault == "hidden" || below(2) == 0,
                    .players_by_name = below(2) == 0,
                    .ammo = fmt::format("{}mmo", static_cast<char>('a' + below(26))),
                    .loot = fmt::format("{}oot", static_cast<char>('a' + below(26))),
                    .charge = fmt::format("{}harge", static_cast<char>('a' + below(26)))};
  plan.victim = below(plan.peers);
  return plan;
}

TEST(Desync, EachFaultIsFoundAtAnyRateUnitIdsAndNames) {
  std::uint64_t seed = 0;
  for (const std::string cause : names_of(DesyncCause{})) {
    if (cause == "unexplained") continue;  // Only a gap in a log gives that.
    for (int run = 0; run < 15; ++run) {
      const RollbackPlan plan = any_rollback_plan(++seed, cause);
      const std::map<std::string, std::string> fields{
          {"initial_state", " " + plan.loot}, {"inputs", " x"}, {"not_restored", " " + plan.charge},
          {"order", " " + plan.loot},         {"hidden", ""},   {"precision", " " + plan.charge},
          {"rules", " " + plan.ammo}};
      const DesyncReport report = desync_in(logs_of(plan));
      ASSERT_EQ(outcome_of(report), fmt::format("{} {}{}", plan.fault_tick(), cause, fields.at(cause)))
          << "seed " << seed;
      const bool can_tell = plan.peers > 2 || cause == "not_restored";
      EXPECT_EQ(report.desync->suspect(), can_tell ? std::optional<std::size_t>(plan.victim) : std::nullopt)
          << "seed " << seed;
    }
  }
}

TEST(Desync, WrongGuessesThatRollbacksPutRightAreNone) {
  for (std::uint64_t seed = 1000; seed < (test::sanitized ? 1004 : 1030); ++seed) {
    const RollbackPlan plan = any_rollback_plan(seed, "");
    const DesyncReport report = desync_in(logs_of(plan));
    ASSERT_EQ(outcome_of(report), "same") << "seed " << seed;
    const int unconfirmed = std::max(plan.delay - 1, 0);
    EXPECT_EQ(report.compared.ticks,
              (TickRange{Tick{plan.first_tick}, Tick{plan.first_tick + plan.ticks - unconfirmed}}));
    EXPECT_EQ(report.peers[0].rollbacks.count > 0, plan.delay > 0);
    EXPECT_EQ(report.remarks, std::vector<std::string>()) << "seed " << seed;
  }
}

TEST(Desync, ACleanLogThatEndsAfterAnyLineGivesNone) {
  for (const int delay : {0, 3}) {
    for (const bool hashes : {false, true}) {
      const std::vector<std::string> logs{
          rollback_log_of({.ticks = 20, .delay = delay, .hashes = hashes}, 0),
          rollback_log_of({.ticks = 14, .delay = delay, .hashes = hashes}, 1)};
      const std::size_t from = logs[1].find(R"("tick":9)");
      for (std::size_t end = logs[1].find('\n', from); end != std::string::npos;
           end = logs[1].find('\n', end + 1))
        ASSERT_EQ(outcome_of(desync_in({logs[0], logs[1].substr(0, end + 1)})), "same")
            << logs[1].substr(from, end - from);
    }
  }
}

TEST(Desync, AMatchAsOneFileAndAClipOfItGiveTheSame) {
  for (const std::string cause : {"inputs", "not_restored", "hidden", "order", ""}) {
    const Scratch folder;
    write_rollback_match(
        {.fault = cause, .peers = 3, .ids = RollbackPlan::Ids::strings, .logs_restored = false},
        folder / "whole");
    const Joined match(folder / "whole");
    const DesyncReport whole = desync_at(folder / "whole");
    Progress progress;
    save_match(match, folder / "match.tickrec", {}, progress);
    const DesyncReport one_file = desync_at(folder / "match.tickrec");
    EXPECT_EQ(outcome_of(one_file), outcome_of(whole));
    EXPECT_TRUE(tells(one_file, whole.desync ? whole.desync->explanation : whole.summary));

    std::filesystem::create_directory(folder / "clip");
    for (const MatchPeer& peer : match.peers) {
      save_copy(peer.recording, folder / "clip" / (peer.name + ".tickrec"),
                {.clip = TickRange{Tick{20}, Tick{40}}}, progress);
    }
    EXPECT_EQ(outcome_of(desync_at(folder / "clip")), outcome_of(whole));
  }
}

TEST(Desync, DamagedTicksAreNoDesyncAndAreNamed) {
  const Scratch folder;
  write_rollback_match({.ticks = 1500}, folder / "whole");
  std::filesystem::create_directory(folder / "damaged");
  Progress progress;
  const Joined match(folder / "whole");
  for (const MatchPeer& peer : match.peers)
    save_copy(peer.recording, folder / "damaged" / (peer.name + ".tickrec"), {}, progress);
  const std::string good = read_all(folder / "damaged/b.tickrec");
  int damaged = 0;
  for (std::size_t at = good.size() / 20; at < good.size() * 3 / 4; at += good.size() / 20) {
    folder.put("damaged/b.tickrec", std::string(good).replace(at, 64, 64, 'x'));
    const DesyncReport report = desync_at(folder / "damaged");
    EXPECT_EQ(outcome_of(report), "same") << at;
    damaged += tells(report, "The log of b has lost ticks") ? 1 : 0;
  }
  EXPECT_GT(damaged, 5);
}

TEST(Desync, ItsFindingNamesThePeerAndTheBodies) {
  const Scratch folder;
  write_rollback_match({.fault = "order", .peers = 3, .ids = RollbackPlan::Ids::wide}, folder.path());
  const Joined match(folder.path());
  const std::vector<Finding> found = findings_of(
      std::make_shared<const DesyncReport>(desync_at(folder.path())), match.main().recording.shared_ids());
  ASSERT_EQ(found.size(), 1U);
  EXPECT_EQ(found[0].peer, "b");
  EXPECT_EQ(found[0].cause, "order");
  ASSERT_EQ(found[0].bodies.size(), 3U);
  EXPECT_EQ(found[0].written(raw(found[0].bodies[0])).text, "9007199254740996");
  EXPECT_TRUE(has(found[0].sentence, "the loot of crate 3 is 10 on a and c, but 11 on b"));
  EXPECT_TRUE(has(found[0].sentence, "The odd one out is b."));
}

}  // namespace
}  // namespace tickscope::test
