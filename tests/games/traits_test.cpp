#include "engine/model/traits.h"

#include <gtest/gtest.h>

#include "engine/games/games.h"
#include "engine/sim/simulation.h"

namespace tickscope {
namespace {

TEST(Traits, OfEveryBundledReplayAgreeWithItsGamesCapabilities) {
  for (const BundledScene& bundled : bundled_scenes()) {
    const Scene scene = bundled_scene(bundled.name).value();
    EXPECT_EQ(traits_of(replay_header(scene)).only_physics,
              make_bundled_game(scene)->capabilities().only_physics)
        << bundled.name;
  }
}

TEST(Traits, OfACaptureComeFromItsRecorder) {
  EXPECT_EQ(traits_of({.recorded_with = "our server, on Matter.js 0.19"}).solver, Solver::matter);
  EXPECT_EQ(traits_of({.recorded_with = "planck"}).solver, Solver::planck);
  EXPECT_EQ(traits_of({.recorded_with = "the C++ recorder"}).solver, Solver::unknown);
  EXPECT_TRUE(traits_of({.recorded_with = "planck"}).marks_sensors);
  EXPECT_FALSE(traits_of({}).marks_sensors);
  EXPECT_FALSE(traits_of({}).only_physics);
}

}  // namespace

}  // namespace tickscope
