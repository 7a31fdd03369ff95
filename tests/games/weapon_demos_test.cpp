// The demos of the shotgun, the swing and the rocket, judged as a replay and as a log for each peer.
#include <gtest/gtest.h>

#include "tests/games/arena_logs.h"

namespace tickscope {
namespace {

constexpr int demo_ticks = 1200;

enum class DemoForm : std::uint8_t { replay, folder };

class WeaponDemos : public testing::TestWithParam<DemoForm> {
 protected:
  /// Without the attacks that were still on their way at the end.
  static std::vector<Verdict> verdicts_of(const char* name) {
    const Scene scene = *bundled_scene(name);
    std::vector<Verdict> verdicts = GetParam() == DemoForm::replay ? verdicts_of_replay(scene, demo_ticks)
                                                                   : ArenaLogs(scene, demo_ticks).verdicts();
    std::erase_if(verdicts, [](const Verdict& verdict) {
      return verdict.outcome == Outcome::unknown && raw(verdict.tick) > demo_ticks - 120;
    });
    return verdicts;
  }

  static void expect_disputes(const char* name, const char* weapon, Cause cause) {
    int disputes = 0;
    for (const Verdict& verdict : verdicts_of(name)) {
      if (verdict.outcome == Outcome::agreed) continue;
      ++disputes;
      EXPECT_EQ(verdict.attack.weapon, weapon) << verdict.explanation;
      EXPECT_STREQ(name_of(verdict.cause), name_of(cause)) << verdict.explanation;
    }
    EXPECT_GE(disputes, 5);
  }
};

TEST_P(WeaponDemos, AgreeOnEveryWeaponWithNoFault) {
  std::map<std::string, std::pair<int, int>> agreed_and_all;
  for (const Verdict& verdict : verdicts_of("arena-weapons")) {
    auto& [agreed, all] = agreed_and_all[verdict.attack.weapon];
    agreed += verdict.outcome == Outcome::agreed ? 1 : 0;
    ++all;
  }
  EXPECT_EQ(agreed_and_all.size(), 4U);
  for (const auto& [weapon, counts] : agreed_and_all) EXPECT_GE(counts.first, 0.99 * counts.second) << weapon;
}

TEST_P(WeaponDemos, BlameTheRayForAnotherSeed) {
  expect_disputes("fault-pellet-seed", "shotgun", Cause::ray);
}

TEST_P(WeaponDemos, BlameTheRewindForASwingAtThePresent) {
  expect_disputes("fault-melee-not-rewound", "melee", Cause::rewind_time);
}

TEST_P(WeaponDemos, BlameTheStepsForARocketThatIsNotSwept) {
  expect_disputes("fault-rocket-steps", "rocket", Cause::stepped_over);
}

INSTANTIATE_TEST_SUITE_P(Arena, WeaponDemos, testing::Values(DemoForm::replay, DemoForm::folder),
                         [](const testing::TestParamInfo<DemoForm>& form) {
                           return form.param == DemoForm::replay ? "replay" : "folder";
                         });

}  // namespace
}  // namespace tickscope
