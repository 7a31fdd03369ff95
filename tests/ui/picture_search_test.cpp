#include "engine/analysis/picture/findings.h"
#include "tests/support/stutter_match.h"
#include "tests/ui/session_fixture.h"

namespace tickscope::ui {
namespace {

using PictureSession = SessionFixture;

TEST_F(PictureSession, ListsEveryClientsFaultsInTheServersTicksAndFollowsTheThresholds) {
  test::StutterMatch({.clients = 2, .outage = test::StutterPlan::Outage::lost}).write(scratch / "lossy");
  open(scratch / "lossy");
  session.update(0);
  const FindingsRef found = current().pictures.findings();
  ASSERT_EQ(found->size(), 2);
  EXPECT_NE((*found)[0].peer, (*found)[1].peer);
  EXPECT_NEAR(static_cast<double>(raw(start_of((*found)[0]))), 61.5, 1);
  EXPECT_NE(workspace().selection.finding_of(picture_kind), nullptr);

  current().glitches.set_thresholds({.stall_seconds = 1});
  settle();
  EXPECT_EQ(current().pictures.count(), 0);
  EXPECT_FALSE(current().pictures.applies());
}

TEST_F(PictureSession, TheExcerptOfALongRunFollowsThePlayhead) {
  test::StutterMatch({.style = test::StutterPlan::Style::newest}).write(scratch / "steady");
  open(scratch / "steady");
  workspace().selection.select(current().pictures, 0);
  auto* selected = workspace().selection.detail<SelectedPictureFault>();
  ASSERT_NE(selected, nullptr);
  for (const Tick tick : {Tick{10}, Tick{100}}) {
    const PictureExcerpt& excerpt = selected->excerpt_at(tick);
    EXPECT_LT(excerpt.from_ms, current().match->main().match_ms(tick));
    EXPECT_GT(excerpt.to_ms, current().match->main().match_ms(tick));
    EXPECT_LT(excerpt.to_ms - excerpt.from_ms, 2000);
  }
}

}  // namespace
}  // namespace tickscope::ui
