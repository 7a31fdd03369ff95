// This program links engine/store and engine/analysis, and neither the simulation nor Box2D.
#include <gtest/gtest.h>

#include "engine/analysis/glitches/findings.h"
#include "engine/analysis/shots/findings.h"
#include "engine/store/notes.h"
#include "engine/store/open.h"
#include "tests/support/files.h"
#include "tests/support/text.h"

namespace tickscope::test {
namespace {

Recording open_data(const std::string& name) {
  Warnings warnings;
  Progress progress;
  return open_recording(File::open(data_path(name)), warnings, progress);
}

TEST(StoreAndAnalysisAlone, JudgeACaptureWithNoBox2dInTheProcess) {
  const Recording capture = open_data("shots/server-one-tick-late.jsonl");
  Progress progress;
  const std::vector<Finding> shots = findings_of(judge_all(capture, Notes::of(capture).shots, {}, progress));
  ASSERT_EQ(shots.size(), 1U);
  EXPECT_EQ(shots[0].outcome, "denied");
  EXPECT_EQ(shots[0].cause, "rewind_time");
  EXPECT_TRUE(has_fault(shots));

  const std::string loaded = read_all("/proc/self/maps");
  EXPECT_TRUE(has(loaded, "libzstd"));
  EXPECT_FALSE(has(loaded, "libbox2d"));
}

TEST(StoreAndAnalysisAlone, SearchAReplaysFramesForGlitchesWithoutItsGame) {
  const Recording replay = open_data("format1/replay.tickrec");
  Progress progress;
  EXPECT_TRUE(replay.header().replayable());
  EXPECT_EQ(find_glitches(replay, {}, progress).unchecked, std::vector<std::string>{});
}

}  // namespace

}  // namespace tickscope::test
