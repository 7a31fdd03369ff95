// Joining and judging a match of many attacks, beside one with a tenth of them.
#include "engine/analysis/shots/join.h"
#include "engine/analysis/shots/summary.h"
#include "engine/store/match/open_match.h"
#include "tests/bench/bench.h"
#include "tests/support/attack_match.h"

namespace tickscope::bench {
namespace {

double seconds_to_judge(const test::Scratch& folder, test::AttackPlan plan, int count) {
  plan.attacks = count;
  test::AttackMatch(plan).write(folder / "attacks");
  Warnings warnings;
  Progress progress;
  const Match match = open_match(folder / "attacks", warnings, progress);
  const Recording& server = match.main().recording;
  return seconds_of([&] {
    keep(
        summarize(judge_all(server, shots_of(match, match.main(), progress), {}, progress), server.header()));
  });
}

}  // namespace

void attacks(const test::Scratch& folder) {
  using enum test::Weapon;
  const test::AttackPlan clean{.weapons = {rifle, laser, grenade, bow}};
  const test::AttackPlan thin{
      .weapons = clean.weapons, .fault = test::Planted::tick_late, .logs_times = false};
  for (const auto& [work, plan] : {std::pair{"Judge 100,000 attacks of four kinds", clean},
                                   {"The same, a tick late and with no times logged", thin}}) {
    const double tenth = seconds_to_judge(folder, plan, 10'000);
    print_cost(work, seconds_to_judge(folder, plan, 100'000), tenth, "10,000 attacks", 12);
  }
}

}  // namespace tickscope::bench
