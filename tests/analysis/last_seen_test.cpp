#include "engine/analysis/screens/last_seen.h"

#include <gtest/gtest.h>

#include "tests/analysis/capture.h"

namespace tickscope::test {
namespace {

TEST(LastSeen, IsTheLastTickWithAPoseHoweverLongAgo) {
  Capture capture = Capture().spawn(0, 2, "blue", 10, 0).walk(2, 10, 0, 0, 36);
  capture.add(37, "frame", R"("bodies":[[2,null,null,0]])").put(500, 1, 0, 0);
  const Recording recording = capture.open();
  EXPECT_TRUE(last_seen(recording, recording.frame(Tick{36})).empty());
  for (const int tick : {37, 38, 101, 500}) {
    const std::vector<LastSeen> found = last_seen(recording, recording.frame(Tick{tick}));
    ASSERT_EQ(found.size(), 1U);
    EXPECT_EQ(found[0].tick, Tick{36});
    EXPECT_FLOAT_EQ(found[0].pose.position.y, 2.16F);
  }
}

}  // namespace
}  // namespace tickscope::test
