// Bot matches with known faults, judged from their recordings alone. Each test prints its row of
// docs/reference/faults.md.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include <map>

#include "engine/analysis/shots/verdict.h"
#include "engine/games/games.h"
#include "engine/sim/replay_recorder.h"
#include "engine/store/notes.h"

namespace tickscope {
namespace {

constexpr int matches = 6;
constexpr int match_ticks = 3600;
constexpr float moving_speed = 1;

/// The header has no scene, so the analysis cannot see which fault is on.
Recording capture(const Scene& scene, int ticks) {
  const auto file = File::temporary(scene.name);
  const auto writer =
      make_writer(file, Encoding::tickrec, {.tick_hz = scene.tick_hz, .policy = scene.policy});
  Simulation simulation(scene, make_bundled_game);
  ReplayRecorder recorder(simulation, *writer, false);
  for (int i = 0; i < ticks; ++i) recorder.step();
  writer->finish({});
  return Recording(file);
}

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

  double agreement() const { return 1 - static_cast<double>(disputes) / shots; }
  double share_of(Cause cause) const {
    return causes.contains(cause) ? static_cast<double>(causes.at(cause)) / disputes : 0;
  }
};

Row measure(const std::string& label, Scene scene) {
  Row row;
  for (scene.seed = 1; scene.seed <= matches; ++scene.seed) {
    const Recording recording = capture(scene, match_ticks);
    const int before = row.disputes;
    for (const Shot& shot : Notes::of(recording).shots) {
      ++row.shots;
      row.on_moving += hit_a_moving_player(recording, shot) ? 1 : 0;
      const Verdict verdict = judge(recording, shot);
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

class BotMatches : public testing::Test {
  void SetUp() override {
#ifdef __SANITIZE_ADDRESS__
    GTEST_SKIP() << "minutes of play are too slow under the sanitizers";
#endif
  }
};

TEST_F(BotMatches, AgreeOnACleanLinkWithNoFault) {
  EXPECT_GE(measure("`arena-clean`", *bundled_scene("arena-clean")).agreement(), 0.99);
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

struct KnownFault {
  std::string name;
  Cause cause;
  friend std::ostream& operator<<(std::ostream& out, const KnownFault& fault) { return out << fault.name; }
};

std::vector<KnownFault> known_faults() {
  return {{"half-rtt", Cause::rewind_time},
          {"one-tick-late", Cause::rewind_time},
          {"whole-ticks", Cause::rewind_time},
          {"victim-ping", Cause::rewind_time},
          {"teammates-not-rewound", Cause::not_rewound},
          {"door-not-rewound", Cause::not_rewound},
          {"crouch-not-rewound", Cause::shape},
          {"respawn-history", Cause::lifecycle},
          {"centre-sort", Cause::server_query},
          {"muzzle", Cause::ray}};
}

class FaultyMatches : public BotMatches, public testing::WithParamInterface<KnownFault> {};

TEST_P(FaultyMatches, HaveDisputesThatGetTheFaultsCause) {
  const std::string name = "fault-" + GetParam().name;
  const Row row = measure("`" + name + "`", *bundled_scene(name));
  EXPECT_GE(row.disputes, 50);
  EXPECT_GE(row.fewest_disputes, 3);
  EXPECT_GE(row.share_of(GetParam().cause), 0.95);
}

INSTANTIATE_TEST_SUITE_P(Faults, FaultyMatches, testing::ValuesIn(known_faults()));

TEST(FaultDemos, OfVersion1AreJustTheKnownFaults) {
  std::vector<std::string> offered;
  for (const BundledScene& entry : bundled_scenes()) {
    if (!entry.demo) continue;
    const GameSetup game = bundled_scene(entry.name)->game;
    if (game.version == 1) offered.push_back(game.options.text_or("fault", ""));
  }
  std::vector<std::string> known;
  for (const KnownFault& fault : known_faults()) known.push_back(fault.name);
  EXPECT_EQ(offered, known);
}

}  // namespace
}  // namespace tickscope
