// Replays that go from one platform to another. `./dev arm` and `./dev windows-test` have each build record
// into $TICKSCOPE_OWN_REPLAYS, and the other check them as $TICKSCOPE_OTHER_REPLAYS.
#include "engine/sim/replay.h"
#include "engine/sim/replay_recorder.h"
#include "tests/golden/resimulate.h"

namespace tickscope::test {
namespace {

void record(const BundledScene& bundled, const std::filesystem::path& path) {
  const Scene scene = bundled_scene(bundled.name).value();
  Simulation simulation(scene, make_bundled_game);
  const auto writer = make_writer(File::create(path), Encoding::tickrec, replay_header(scene, true));
  ReplayRecorder recorder(simulation, *writer);
  const int ticks = scene.bodies.size() > 200 ? 60 : 400;
  for (int i = 0; i < ticks; ++i) recorder.step();
  writer->finish({});
}

void check(const std::filesystem::path& path) {
  Progress progress;
  const Verification result = verify(Recording(File::open(path)), make_bundled_game, progress);
  EXPECT_TRUE(result.ok()) << path << ": "
                           << (result.divergence ? result.divergence->message : result.stopped);
  EXPECT_GT(result.checked_to, Tick{0}) << path;
  resimulate(path);
}

class Exchange : public testing::Test {
 protected:
  static void for_each_in(const char* variable,
                          void (*work)(const BundledScene&, const std::filesystem::path&)) {
    const char* folder = std::getenv(variable);
    if (folder == nullptr) GTEST_SKIP() << variable << " is not set";
    for (const BundledScene& bundled : bundled_scenes())
      work(bundled, std::filesystem::path(folder) / (bundled.name + ".tickrec"));
  }
};

TEST_F(Exchange, RecordsEveryBundledScene) {
  for_each_in("TICKSCOPE_OWN_REPLAYS", [](const BundledScene& bundled, const std::filesystem::path& path) {
    record(bundled, path);
    EXPECT_TRUE(Recording(File::open(path)).ending().complete) << path;
  });
}

TEST_F(Exchange, VerifiesThoseOfAnotherPlatform) {
  for_each_in("TICKSCOPE_OTHER_REPLAYS",
              [](const BundledScene& /*bundled*/, const std::filesystem::path& path) { check(path); });
}

}  // namespace
}  // namespace tickscope::test
