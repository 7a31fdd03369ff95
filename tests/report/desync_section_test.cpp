// The report's section on whether peers stayed in sync.
#include "engine/report/desync_section.h"

#include <gtest/gtest.h>

#include "tests/support/joined.h"
#include "tests/support/rollback_match.h"

namespace tickscope::test {
namespace {

std::string section_of(const RollbackPlan& plan) {
  const Scratch folder;
  write_rollback_match(plan, folder.path());
  Progress progress;
  return desync_section(Joined(folder.path()), progress);
}

TEST(DesyncSection, GivesTheCauseAndEachPeersValuesAsText) {
  const std::string page = section_of({.fault = "order", .loot = "<script>"});
  EXPECT_TRUE(has(page, R"(Desync at tick 30: <span title="order">Body order</span>)"));
  EXPECT_TRUE(has(page, "<td>crate 2</td><td>&lt;script&gt;</td><td>10</td><td>11</td>")) << page;
  EXPECT_TRUE(has(page, "Deepest"));
  EXPECT_FALSE(has(page, "<script>"));
}

TEST(DesyncSection, SaysHowFarAMatchInSyncWasCompared) {
  const std::string page = section_of({.delay = 0});
  EXPECT_TRUE(has(page, "In sync"));
  EXPECT_TRUE(has(page, "Compared a and b in 61 frames, from tick 0 to 60")) << page;
  EXPECT_FALSE(has(page, "Rollbacks"));
}

TEST(DesyncSection, IsEmptyWithoutTwoPeers) {
  Progress progress;
  EXPECT_EQ(desync_section(Joined(data_path("matches/attack-clean-1")), progress), "");
  EXPECT_EQ(section_of({.peers = 1}), "");
}

}  // namespace
}  // namespace tickscope::test
