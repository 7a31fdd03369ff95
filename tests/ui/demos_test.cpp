// The demos that are matches, opened as the start screen opens them.
#include "tests/support/sanitized.h"
#include "tests/ui/session_fixture.h"

namespace tickscope::ui {
namespace {

class MatchDemos : public SessionFixture {
 protected:
  /// Returns the finding that it opens on, if any.
  const Finding* open_demo(const BundledScene& demo) {
    const Scene scene = *bundled_scene(demo.name);
    session.run_match(scene, demo.title, Tick{std::llround(demo.seconds * scene.tick_hz)},
                      StartAt::of_demo(demo));
    settle();
    return workspace().selection.finding();
  }

  void expect_causes(Complaint complaint) {
    int opened = 0;
    for (const BundledScene& demo : bundled_scenes()) {
      if (demo.complaint != complaint || demo.cause.empty()) continue;
      if (++opened > 1 && test::sanitized) continue;
      const Finding* shown = open_demo(demo);
      ASSERT_NE(shown, nullptr) << demo.name;
      EXPECT_EQ(shown->cause, demo.cause) << demo.name;
      const FindingsRef all = current().source_of(*shown->kind).findings();
      for (std::size_t i = 0; i < all->size(); ++i)
        EXPECT_FALSE((*all)[i].cause == demo.cause && (*all)[i].size > shown->size) << demo.name;
    }
    EXPECT_GE(opened, 4);
  }
};

TEST_F(MatchDemos, OfPredictionOpenOnTheLargestCorrectionOfTheirCause) {
  expect_causes(Complaint::pulled_back);
}

TEST_F(MatchDemos, OfRollbackOpenOnTheirDesync) { expect_causes(Complaint::desynced); }

TEST_F(MatchDemos, OfStutterOpenOnTheLargestGlitchOfTheirKind) { expect_causes(Complaint::stutter); }

}  // namespace
}  // namespace tickscope::ui
