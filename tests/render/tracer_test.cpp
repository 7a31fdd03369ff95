#include <gtest/gtest.h>

#include "engine/analysis/shots/join.h"
#include "tests/analysis/capture.h"
#include "tests/support/armoury.h"
#include "tests/support/joined.h"
#include "tests/support/picture.h"
#include "ui/render/picture.h"

namespace tickscope::ui {
namespace {

TEST(Tracers, ARayEndsWhereTheServerSaysAndNotAtWhatStandsThereNow) {
  const test::Scratch scratch;
  // Blue stands on the ray at tick 80, 10 m away, which is the middle of the picture.
  const auto passes_blue = [&](const char* server) {
    const Recording recording = test::crossing().shot(server, 80).open();
    const std::vector<Shot> shots = Notes::of(recording).shots;
    const test::Picture picture(scratch.put(
        "a.png", frame_painter(recording, {320, 240}, {{8, -1}, {12, 1}}, shots, {}, {})(Tick{80})));
    return picture.find(0xC4A984, {220, 0, 319, 239}, 60).count > 50;
  };
  EXPECT_FALSE(passes_blue(R"("server":{"hit":2})"));
  EXPECT_TRUE(passes_blue(R"("server":{"hit":null})"));
  EXPECT_TRUE(passes_blue("")) << "judged by the policy, it misses";
}

TEST(Tracers, ASwingLeavesOneThatFades) {
  const test::Scratch scratch;
  const test::Joined match(test::armoury::write_logs(scratch, test::armoury::swing()));
  Progress progress;
  const std::vector<Shot> shots = shots_of(match, match.main(), progress);
  const auto picture = [&](std::span<const Shot> traced, int ticks_later) {
    return frame_painter(match.main().recording, {320, 240}, {{0, -1}, {6, 1}}, traced, {},
                         {})(shots.at(0).tick + ticks_later);
  };
  EXPECT_TRUE(picture(shots, 1) != picture({}, 1));
  EXPECT_TRUE(picture(shots, 10) == picture({}, 10));
}

}  // namespace
}  // namespace tickscope::ui
