// A replay with rockets has `hit` records, which all that simulates it again must treat as it does shots.
#include <gtest/gtest.h>

#include "engine/sim/branch.h"
#include "engine/sim/replay.h"
#include "engine/store/copy.h"
#include "tests/games/arena_logs.h"

namespace tickscope {
namespace {

class RocketReplay : public testing::Test {
 protected:
  static Scene rocket_duel() {
    Scene scene = duel_scene();
    scene.game.options.set("weapons", std::string("rocket"));
    return scene;
  }

  Scene scene = rocket_duel();
  Recording replay = replay_of(scene, 150);
  std::vector<ProjectileHit> hits = notes_of_type<ProjectileHit>(replay);
  Progress progress;
};

TEST_F(RocketReplay, VerifiesThroughRollbacks) {
  EXPECT_EQ(replay.header().version, 2);
  EXPECT_GE(hits.size(), 4U);
  const auto check = Simulation::has_snapshots() ? sync_test : verify;
  EXPECT_TRUE(check(replay, make_bundled_game, progress).ok());
}

TEST_F(RocketReplay, DivergesWhereAHitIsMissing) {
  const auto file = File::temporary("edited");
  const auto writer = make_writer(file, Encoding::tickrec, replay.header());
  Simulation simulation(scene, make_bundled_game);
  writer->write(simulation.frame());
  while (simulation.tick() < replay.ticks().last) {
    for (const Note& note : simulation.step().notes) {
      if (!std::holds_alternative<ProjectileHit>(note)) writer->write(note);
    }
    writer->write(simulation.frame());
  }
  writer->finish({});
  EXPECT_EQ(verify(Recording(file), make_bundled_game, progress).divergence.value().tick, hits.at(0).tick);
}

TEST_F(RocketReplay, LosesItsHitsWithItsFramesAndGetsThemBackOnce) {
  const auto file = File::temporary("inputs");
  write_copy(replay, file, Encoding::tickrec, {.inputs_only = true}, progress);
  const Recording inputs_only(file);
  EXPECT_TRUE(notes_of_type<ProjectileHit>(inputs_only).empty());
  Warnings warnings;
  EXPECT_EQ(notes_of_type<ProjectileHit>(with_frames(inputs_only, make_bundled_game, warnings, progress)),
            hits);
  EXPECT_EQ(warnings, Warnings{});
}

TEST_F(RocketReplay, BranchesWithARocketInFlight) {
  const Shot first = notes_of_type<Shot>(replay).at(0);
  InputLog inputs;
  inputs.add({first.tick + 3, {Action{"delete"}.with("body", *first.attack.projectile)}});
  TimeMachine machine(scene, make_bundled_game);
  const auto file = File::temporary("branch");
  EXPECT_TRUE(simulate_branch(replay, inputs, replay.ticks().last, machine, file, progress).empty());
  EXPECT_TRUE(verify(Recording(file), make_bundled_game, progress).ok());
}

}  // namespace
}  // namespace tickscope
