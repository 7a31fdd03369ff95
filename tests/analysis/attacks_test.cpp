// Every kind of attack, with faults planted at several rates and units, and with and without logged times.
#include <gtest/gtest.h>

#include "engine/analysis/shots/clip.h"
#include "engine/analysis/shots/tuning.h"
#include "tests/support/attack_match.h"
#include "tests/support/judged_match.h"

namespace tickscope::test {
namespace {

JudgedMatch judged_attacks(const AttackPlan& plan) {
  const Scratch folder;
  AttackMatch(plan).write(folder.path());
  return JudgedMatch(Joined(folder.path()));
}

/// The same fault in three games.
std::vector<AttackPlan> games_with(const std::vector<Weapon>& weapons, Planted fault, bool logs_times) {
  const double arrow_speed = fault == Planted::steps_only ? 70 : 25;
  return {{weapons, fault, 90, 1, logs_times, 30, 60, 1, false, arrow_speed},
          {weapons, fault, 90, 2, logs_times, 20, 48, 50, true, arrow_speed},
          {weapons, fault, 90, 3, logs_times, 32, 36, 16, false, arrow_speed}};
}

struct PlantedCase {
  const char* name;
  std::vector<Weapon> weapons;
  Planted fault;
  Cause cause;
  const char* verdict;  ///< Part of the sentence on the largest fault.
  friend std::ostream& operator<<(std::ostream& out, const PlantedCase& planted) {
    return out << planted.name;
  }
};

std::vector<PlantedCase> planted_cases() {
  using enum Weapon;
  const std::vector all{rifle, laser, grenade, bow};
  return {
      {"no rewind", all, Planted::no_rewind, Cause::rewind_time, "does not rewind at all"},
      {"a blast not rewound",
       {rifle, grenade},
       Planted::last_weapon_not_rewound,
       Cause::rewind_time,
       "For grenade"},
      {"an arrow not rewound", {rifle, bow}, Planted::last_weapon_not_rewound, Cause::rewind_time, "For bow"},
      {"a tick late", all, Planted::tick_late, Cause::rewind_time, "one tick late"},
      {"steps only", {bow}, Planted::steps_only, Cause::stepped_over, "between steps"},
      {"two muzzles", all, Planted::muzzle, Cause::ray, "to the left of the client's muzzle"},
      {"faster arrows", {bow}, Planted::faster_arrows, Cause::ray, "another speed"},
      {"slower arrows", {bow}, Planted::slower_arrows, Cause::ray, "another speed"},
      {"a shorter life", {bow}, Planted::shorter_life, Cause::ray, "lifetime"},
      {"point arrows", {bow}, Planted::point_arrows, Cause::server_query, "as a point"},
      {"small hitboxes", all, Planted::small_hitboxes, Cause::shape, "different hitboxes"}};
}

class PlantedAttacks : public testing::TestWithParam<PlantedCase> {};

TEST_P(PlantedAttacks, GetTheirCauseAndNoOther) {
  const PlantedCase& planted = GetParam();
  for (const bool logs_times : {true, false}) {
    for (const AttackPlan& plan : games_with(planted.weapons, planted.fault, logs_times)) {
      SCOPED_TRACE(fmt::format("seed {}, times {}", plan.seed, logs_times));
      const JudgedMatch judged = judged_attacks(plan);
      for (const Verdict& verdict : judged.verdicts) {
        EXPECT_TRUE(!verdict.disputed() || verdict.cause == planted.cause ||
                    verdict.cause == Cause::unexplained)
            << verdict.attack.weapon << ": " << verdict.explanation;
      }
      const MatchVerdict verdict = judged.summary().verdict;
      ASSERT_FALSE(verdict.faults.empty());
      EXPECT_EQ(verdict.faults[0].cause, planted.cause);
      EXPECT_GE(verdict.faults[0].disputes, 5U);
      EXPECT_GE(verdict.faults[0].share, 0.9);
      EXPECT_GE(verdict.faults[0].agreement_after, 0.95);
      // With one round trip, half of it may be as good as a tick, and then the evidence names both.
      const std::string said = verdict.faults[0].what + verdict.faults[0].evidence;
      EXPECT_TRUE(has(said, planted.verdict)) << said;
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Kinds, PlantedAttacks, testing::ValuesIn(planted_cases()));

TEST(Attacks, OfEveryKindAreCleanWithNoFault) {
  using enum Weapon;
  for (const bool logs_times : {true, false}) {
    for (const AttackPlan& plan : games_with({rifle, laser, grenade, bow}, Planted::none, logs_times)) {
      const MatchVerdict verdict = judged_attacks(plan).summary().verdict;
      EXPECT_TRUE(verdict.clean) << verdict.headline;
      EXPECT_EQ(verdict.patterns, std::vector<std::string>());
    }
  }
}

TEST(Attacks, ThatAreDroppedAtRandomAreNotExplainedAway) {
  using enum Weapon;
  for (const AttackPlan& plan : games_with({rifle, laser, grenade}, Planted::drops_at_random, true)) {
    const ShotSummary summary = judged_attacks(plan).summary();
    EXPECT_EQ(summary.causes, (decltype(summary.causes){{Cause::server_query, summary.total.denied}}));
    EXPECT_FALSE(summary.verdict.faults.at(0).inferred);
  }
}

TEST(Attacks, ThatAreDroppedWhereNoTimeIsLoggedAskForIt) {
  const JudgedMatch judged = judged_attacks({{Weapon::rifle}, Planted::drops_at_random, 60, 1, false});
  const MatchFault fault = judged.summary().verdict.faults.at(0);
  EXPECT_EQ(fault.cause, Cause::unexplained);
  EXPECT_EQ(fault.change, "Log server.used_ms.");
}

TEST(Attacks, ShowAnAreaQueryThatDropsCandidates) {
  const MatchVerdict verdict = judged_attacks({{Weapon::laser}, Planted::area_query, 600}).summary().verdict;
  ASSERT_EQ(verdict.faults.size(), 1U);
  EXPECT_TRUE(verdict.faults[0].inferred);
  EXPECT_TRUE(has(verdict.faults[0].what, "drops real hits before the ray test"));
}

TEST(Attacks, ShowALimitThatTheHeaderLeavesOut) {
  const JudgedMatch judged = judged_attacks({{Weapon::rifle}, Planted::limited, 90, 1, false});
  for (const Verdict& verdict : judged.verdicts) {
    // With one round trip, a limit looks much like a constant error.
    if (verdict.cause == Cause::unexplained) {
      EXPECT_TRUE(has(verdict.explanation, "rewinds by no more than 100 ms")) << verdict.explanation;
      EXPECT_TRUE(has(verdict.explanation, "Log server.used_ms to tell them apart."));
    } else if (verdict.disputed()) {
      EXPECT_EQ(verdict.cause, Cause::clamped) << verdict.explanation;
    }
  }
  EXPECT_GT(judged.summary().total.denied, 20U);
}

TEST(Attacks, BlameTheClientThatDrawsTargetsAside) {
  const ShotSummary summary = judged_attacks({{Weapon::grenade}, Planted::drawn_aside}).summary();
  EXPECT_EQ(summary.causes, (decltype(summary.causes){{Cause::client_path, summary.total.denied}}));
}

TEST(Attacks, PassThroughProjectilesAlsoInAClip) {
  const JudgedMatch whole = judged_attacks({{Weapon::bow, Weapon::laser, Weapon::bow, Weapon::rifle},
                                            Planted::none,
                                            200,
                                            1,
                                            true,
                                            30,
                                            60,
                                            1,
                                            true,
                                            20});
  Progress progress;
  const Tally anew = summarize(judge_all(whole.recording(), whole.shots, Policy{}, progress), {}).total;
  EXPECT_EQ(anew.agreement(), 1);
  for (const Verdict& verdict : whole.verdicts) EXPECT_EQ(verdict.suspicions, std::vector<std::string>());

  std::vector<Shot> rays = whole.shots;
  std::erase_if(rays, [](const Shot& shot) { return !shot.attack.is_ray(); });
  const Scratch folder;
  save_match(whole.match, folder / "clip.tickrec",
             plan_clip(whole.match, whole.recording().ticks(), rays, nullptr), progress);
  const JudgedMatch clip{Joined(folder / "clip.tickrec")};
  ASSERT_EQ(clip.shots.size(), rays.size());
  EXPECT_EQ(summarize(judge_all(clip.recording(), clip.shots, Policy{}, progress), {}).total.agreement(), 1);
  // Without that, the arrows would be in the way.
  for (Shot& shot : rays) shot.join = nullptr;
  EXPECT_LT(summarize(judge_all(whole.recording(), rays, Policy{}, progress), {}).total.agreement(), 1);
}

TEST(Attacks, OfEachKindAreJudgedAnewAndTuned) {
  for (const Weapon weapon : {Weapon::laser, Weapon::grenade, Weapon::bow}) {
    const JudgedMatch judged = judged_attacks({{weapon}, Planted::no_rewind, 30});
    const auto agreement_under = [&](const Policy& policy) {
      Progress progress;
      return summarize(judge_all(judged.recording(), judged.shots, policy, progress), {}).total.agreement();
    };
    Progress progress;
    const Tuning tuning = tune(judged.recording(), judged.shots, progress);
    EXPECT_LT(tuning.current.agreement, 0.6);
    EXPECT_EQ(tuning.current.agreement, judged.summary().total.agreement());
    EXPECT_EQ(tuning.trials.at(0).policy.time, TimeSource::view);
    EXPECT_EQ(tuning.trials[0].agreement, 1);
    for (const Trial& trial : highlights_of(tuning))
      EXPECT_EQ(agreement_under(trial.policy), trial.agreement);
  }
}

TEST(Attacks, AProjectileHitsAtTheTimesThatItsSpansGive) {
  const JudgedMatch judged = judged_attacks({{Weapon::bow}, Planted::no_rewind, 12});
  const auto denied = std::ranges::find(judged.verdicts, Outcome::denied, &Verdict::outcome);
  ASSERT_NE(denied, judged.verdicts.end());
  const Shot& shot = judged.shots[denied - judged.verdicts.begin()];
  const std::vector<TimeSpan> spans =
      hit_spans(judged.recording(), shot, *denied->target, {denied->now_ms - 400, denied->now_ms});
  ASSERT_EQ(spans.size(), 1U);
  EXPECT_TRUE(spans[0].from_ms <= denied->client_ms && denied->client_ms <= spans[0].to_ms);
  EXPECT_GT(views_of(judged.recording(), shot).server_approach.value().gap, 0);
  EXPECT_EQ(views_of(judged.recording(), shot, {}, denied->client_ms).server_hit.value().body,
            denied->target);
}

}  // namespace
}  // namespace tickscope::test
