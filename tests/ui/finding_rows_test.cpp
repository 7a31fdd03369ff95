#include "ui/model/findings/finding_rows.h"

#include <gtest/gtest.h>

namespace tickscope::ui {
namespace {

constexpr Bundling by_peer{[](const Finding& finding) { return std::string(finding.peer); },
                           [](const Finding& finding) { return static_cast<int>(finding.severity); }};

Finding fired(std::uint32_t id, std::int64_t tick, std::string_view peer,
              Severity severity = Severity::fine) {
  return {.id = id, .ticks = {Tick{tick}, Tick{tick}}, .peer = peer, .severity = severity};
}

/// Two bundles whose members alternate, one that is alone, and one of the same name at another tick.
FindingsRef volleys() {
  return std::make_shared<const FindingList>(
      std::vector{fired(0, 1, "red"), fired(1, 1, "blue"), fired(2, 1, "red", Severity::fault),
                  fired(3, 1, "blue"), fired(4, 1, ""), fired(5, 2, "red")});
}

std::string outline_of(const FindingRows& rows) {
  std::string text;
  for (const FindingRows::Row& row : rows.all())
    text += std::array{" ", " +", " -", " ."}[static_cast<int>(row.role)] + std::to_string(row.finding);
  return text;
}

TEST(FindingRows, ABundleIsOneRowOfItsWorstMemberThatOpens) {
  FindingRows rows(by_peer);
  rows.list(volleys(), {}, {});
  EXPECT_EQ(outline_of(rows), " +2 +1 4 5");
  EXPECT_EQ(rows.passing(), 6U);
  rows.toggle(2);
  EXPECT_EQ(outline_of(rows), " -2 .0 .2 +1 4 5");
  rows.toggle(2);
  EXPECT_EQ(outline_of(rows), " +2 +1 4 5");
}

TEST(FindingRows, MembersStayUnderTheirBundleWhenSortedAndFiltered) {
  FindingRows rows(by_peer);
  rows.list(volleys(), {}, {});
  rows.toggle(0);
  rows.list(volleys(), {}, [](const Finding& a, const Finding& b) { return a.id > b.id; });
  EXPECT_EQ(outline_of(rows), " 5 4 -2 .0 .2 +1");
  rows.list(volleys(), {.least = Severity::fault}, {});
  EXPECT_EQ(outline_of(rows), " -2 .2");
  EXPECT_EQ(rows.bundle_of(2).size(), 2U);
  EXPECT_EQ(rows.reveal(0), std::nullopt);
}

TEST(FindingRows, RevealingOpensABundleOnlyForAMemberThatItHides) {
  FindingRows rows(by_peer);
  rows.list(volleys(), {}, {});
  EXPECT_EQ(rows.reveal(2), 0U);
  EXPECT_EQ(rows.reveal(3), 3U);
  EXPECT_EQ(outline_of(rows), " +2 -1 .1 .3 4 5");
}

TEST(FindingRows, BundlesAHundredThousand) {
  std::vector<Finding> pellets;
  pellets.reserve(100'000);
  for (std::uint32_t i = 0; i < 100'000; ++i) pellets.push_back(fired(i, i / 10, "red"));
  FindingRows rows(by_peer);
  rows.list(std::make_shared<const FindingList>(std::move(pellets)), {}, {});
  EXPECT_EQ(rows.all().size(), 10'000U);
  EXPECT_EQ(rows.reveal(99'999), 10'009U);
}

}  // namespace
}  // namespace tickscope::ui
