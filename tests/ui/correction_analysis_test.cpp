#include "engine/analysis/prediction/findings.h"
#include "tests/support/prediction_match.h"
#include "tests/ui/session_fixture.h"
#include "ui/model/findings/scope.h"

namespace tickscope::ui {
namespace {

class CorrectionSession : public SessionFixture {
 protected:
  test::PlantedInputs open_planted(std::optional<CorrectionCause> fault) {
    test::PlantedInputs planted = test::PredictionMatch({fault}).write(scratch / "logs");
    open(scratch / "logs");
    session.update(0);
    return planted;
  }
};

TEST_F(CorrectionSession, ListsWhatTheCommandFindsAndFollowsTheTolerance) {
  const test::PlantedInputs planted = open_planted(CorrectionCause::input_lost);
  test::PlantedInputs listed;
  for (const Finding& each : current().corrections.findings()->all())
    listed.emplace(each.peer, misprediction_of(each).seq);
  EXPECT_EQ(listed, planted);
  EXPECT_NE(workspace().selection.finding_of(correction_kind), nullptr);

  current().corrections.tolerance = 1e6;
  settle();
  EXPECT_EQ(current().corrections.count(), 0);
  EXPECT_TRUE(current().corrections.applies());
}

TEST_F(CorrectionSession, TheTableStartsOnTheFirstDifferenceAndStepsWithinItsEnds) {
  open_planted(CorrectionCause::input_differs);
  workspace().selection.select(current().corrections, 0);
  auto* selected = workspace().selection.detail<SelectedCorrection>();
  ASSERT_NE(selected, nullptr);
  EXPECT_EQ(selected->index(), selected->table.first_difference);
  EXPECT_EQ(selected->line()->seq, misprediction_of(*workspace().selection.finding()).seq);
  const Tick first = selected->go_to(-5);
  EXPECT_EQ(selected->index(), 0);
  EXPECT_GT(selected->go_to(1000), first);
  EXPECT_EQ(selected->index() + 1, selected->table.lines.size());
}

TEST_F(CorrectionSession, SaysWhetherThePredictionWasChecked) {
  open_planted({});
  ASSERT_FALSE(scope_of(current()).empty());
  EXPECT_NE(scope_of(current())[0].find("the prediction of"), std::string::npos);

  open(test::data_path("matches/attack-clean-1"));
  EXPECT_FALSE(current().corrections.applies());
  EXPECT_TRUE(scope_of(current()).at(1).starts_with("Not checked: the clients' prediction"));
}

}  // namespace
}  // namespace tickscope::ui
