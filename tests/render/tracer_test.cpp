#include <gtest/gtest.h>

#include "engine/analysis/shots/join.h"
#include "tests/support/armoury.h"
#include "tests/support/joined.h"
#include "ui/render/picture.h"

namespace tickscope::ui {
namespace {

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
