// Bot matches with known faults, judged from their recordings alone. Each test prints its row of
// docs/reference/faults.md.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include <map>

#include "engine/analysis/shots/summary.h"
#include "tests/analysis/bot_matches.h"
#include "tests/support/text.h"

namespace tickscope::test {
namespace {

constexpr int matches = 6;
constexpr float moving_speed = 1;

bool hit_a_moving_player(const Recording& recording, const Shot& shot) {
  const Frame drawn = recording.frame(recording.tick_at(*shot.view_ms));
  const BodyDef* target = shot.client->hit ? drawn.def_of(*shot.client->hit) : nullptr;
  return target != nullptr && !target->team.name.empty() &&
         length(drawn.state_of(target->id)->velocity) >= moving_speed;
}

struct Row {
  int shots = 0;
  int on_moving = 0;
  int disputes = 0;
  int fewest_disputes = std::numeric_limits<int>::max();  ///< In any one match.
  std::map<Cause, int> causes;
  std::vector<MatchVerdict> verdicts;  ///< On each match.

  double agreement() const { return 1 - static_cast<double>(disputes) / shots; }
  double share_of(Cause cause) const {
    return causes.contains(cause) ? static_cast<double>(causes.at(cause)) / disputes : 0;
  }
};

Row measure(const std::string& label, Scene scene) {
  Row row;
  for (scene.seed = 1; scene.seed <= matches; ++scene.seed) {
    const Recording recording = bot_capture(scene, match_ticks);
    const int before = row.disputes;
    const std::vector<Shot> shots = Notes::of(recording).shots;
    Progress progress;
    const std::vector<Verdict> verdicts = judge_all(recording, shots, {}, progress);
    row.verdicts.push_back(verdict_on_match(verdicts, recording.header()));
    for (const Shot& shot : shots) {
      ++row.shots;
      row.on_moving += hit_a_moving_player(recording, shot) ? 1 : 0;
      const Verdict& verdict = verdicts[&shot - shots.data()];
      if (!verdict.disputed()) continue;
      ++row.disputes;
      ++row.causes[verdict.cause];
    }
    row.fewest_disputes = std::min(row.fewest_disputes, row.disputes - before);
  }
  std::string causes;
  for (const auto& [cause, count] : row.causes)
    causes += fmt::format("{}`{}` {}", causes.empty() ? "" : ", ", name_of(cause), count);
  const double on_moving = static_cast<double>(row.on_moving) / row.shots;
  fmt::print("| {} | {} | {:.0f}% | {:.1f}% | {} | {} |\n", label, row.shots, 100 * on_moving,
             100 * row.agreement(), row.disputes, causes);
  EXPECT_GE(row.shots, 1000);
  EXPECT_GE(on_moving, 0.3);
  return row;
}

Scene arena_at_150_ms() {
  Scene scene = *bundled_scene("arena");
  scene.game.version = 1;  // Only rays; tests/games measures the other weapons.
  scene.game.options.set("rtt_ms", 150.0);
  return scene;
}

TEST_F(BotMatches, AgreeOnACleanLinkWithNoFault) {
  const Row row = measure("`arena-clean`", *bundled_scene("arena-clean"));
  EXPECT_GE(row.agreement(), 0.99);
  for (const MatchVerdict& verdict : row.verdicts) EXPECT_TRUE(verdict.clean) << verdict.headline;
}

TEST_F(BotMatches, HaveTheirDisputesExplainedOnABadLink) {
  Scene scene = arena_at_150_ms();
  scene.game.options.set("jitter_ms", 30.0).set("loss", 0.05);
  const Row row = measure("`arena`, 150 ms, 30 ms of jitter, 5% loss", scene);
  EXPECT_GE(row.disputes, 50);
  EXPECT_LT(row.share_of(Cause::unexplained), 0.01);
}

TEST_F(BotMatches, AgreeFarMoreUnderTheViewPolicyThanUnderHalfRtt) {
  Scene scene = arena_at_150_ms();
  const Row view = measure("`arena`, 150 ms, policy `view`", scene);
  scene.policy.time = TimeSource::half_rtt;
  EXPECT_GT(view.agreement(), measure("`arena`, 150 ms, policy `half-rtt`", scene).agreement() + 0.2);
}

class FaultyMatches : public BotMatches, public testing::WithParamInterface<KnownFault> {};

TEST_P(FaultyMatches, HaveDisputesThatGetTheFaultsCause) {
  const std::string name = "fault-" + GetParam().name;
  const Row row = measure("`" + name + "`", *bundled_scene(name));
  EXPECT_GE(row.disputes, 50);
  EXPECT_GE(row.fewest_disputes, 3);
  EXPECT_GE(row.share_of(GetParam().cause), 0.95);
  for (const MatchVerdict& verdict : row.verdicts) {
    ASSERT_FALSE(verdict.faults.empty());
    EXPECT_TRUE(has(verdict.faults[0].what, GetParam().verdict)) << verdict.faults[0].what;
    EXPECT_GE(verdict.faults[0].agreement_after, 0.99);
  }
}

INSTANTIATE_TEST_SUITE_P(Faults, FaultyMatches, testing::ValuesIn(rifle_faults()));

TEST(FaultDemos, OfVersion1AreJustTheKnownFaults) {
  std::vector<std::string> offered;
  for (const BundledScene& entry : bundled_scenes()) {
    if (entry.complaint != Complaint::hit) continue;
    const GameSetup game = bundled_scene(entry.name)->game;
    if (game.version == 1) offered.push_back(game.options.text_or("fault", ""));
  }
  std::vector<std::string> known;
  for (const KnownFault& fault : rifle_faults()) known.push_back(fault.name);
  EXPECT_EQ(offered, known);
}

}  // namespace
}  // namespace tickscope::test
