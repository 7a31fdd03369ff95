// A match of peers in the view model: where it opens, the values side by side, and the passes.
#include "engine/analysis/desync/findings.h"
#include "tests/support/rollback_match.h"
#include "tests/ui/session_fixture.h"

namespace tickscope::ui {
namespace {

class PeersSession : public SessionFixture {
 protected:
  void open_plan(const test::RollbackPlan& plan) {
    test::write_rollback_match(plan, scratch / "peers");
    open(scratch / "peers");
    catch_up();
  }
  void catch_up() {
    for (int i = 0; i < 3; ++i) settle();
  }
  const TickReport& at(int tick) {
    workspace().playback.seek(Tick{tick});
    catch_up();
    return *workspace().passes.report();
  }
};

TEST_F(PeersSession, OpensOnTheFirstFrameThatDiffersWithTheValuesAndInputs) {
  open_plan({.fault = "inputs", .peers = 3, .ids = test::RollbackPlan::Ids::strings});
  EXPECT_EQ(workspace().playhead.tick(), Tick{30});
  ASSERT_NE(workspace().selection.finding_of(desync_kind), nullptr);
  EXPECT_EQ(workspace().passes.peer(), 1U);
  EXPECT_FALSE(current().shots.applies());

  const TickReport& report = *workspace().passes.report();
  const ValueRow& first = report.values.rows.at(0);
  EXPECT_TRUE(first.differs && report.values.hashes_differ);
  EXPECT_EQ(first.body_label + " " + first.field, "player 2 x");
  EXPECT_EQ(first.values[0], first.values[2]);
  EXPECT_NE(first.values[0], first.values[1]);
  EXPECT_FALSE(report.values.rows.back().differs);
  ASSERT_EQ(report.inputs.size(), 3U * TickReport::input_ticks);
  for (const TickReport::InputRow& row : report.inputs)
    EXPECT_EQ(row.differs, row.tick == Tick{29} && row.player == "2");
  EXPECT_EQ(at(29).values.differing, 0U);
}

TEST_F(PeersSession, APassIsFollowedFromItsRestoredStateOn) {
  open_plan({.fault = "not_restored"});
  PassViewer& viewer = workspace().passes;
  const RestoreFault fault = *desync_report_of(*workspace().selection.finding()).desync->restore;
  viewer.view(fault.rollback.pass);
  at(29);
  ASSERT_NE(viewer.viewed(), nullptr);
  EXPECT_EQ(viewer.viewed()->kind, PassView::Kind::restored);
  EXPECT_EQ(viewer.viewed()->values.rows.at(0).field, "charge");
  EXPECT_EQ(viewer.viewed()->values.rows.at(0).values,
            (std::vector<std::optional<FieldValue>>{fault.after, fault.before}));

  const std::vector<PassView>& passes = at(30).peers[1].passes;
  EXPECT_EQ(viewer.viewed()->kind, PassView::Kind::final);
  EXPECT_EQ(passes.at(0).kind, PassView::Kind::rolled_back);
  EXPECT_TRUE(input_of(passes[0].inputs, "0")->predicted);
  EXPECT_FALSE(input_of(viewer.viewed()->inputs, "0")->predicted);
  EXPECT_GT(passes[0].values.differing, 0U);
  at(28);
  EXPECT_EQ(viewer.viewed(), nullptr);
}

TEST_F(PeersSession, AMatchInSyncSaysHowFarAndStaysAtItsStart) {
  open_plan({});
  EXPECT_EQ(workspace().selection.finding_of(desync_kind), nullptr);
  EXPECT_TRUE(current().desyncs.result()->report->same());
  EXPECT_EQ(current().desyncs.result()->report->compared.ticks->last, Tick{58});
  EXPECT_TRUE(at(58).peers[0].confirmed);
  EXPECT_FALSE(at(59).peers[0].confirmed);
}

TEST_F(PeersSession, ADesyncAfterTheDefaultPeersLogEndsIsStillShown) {
  test::write_rollback_match({.fault = "rules", .peers = 3, .delay = 0}, scratch / "peers");
  scratch.put("peers/a.jsonl", test::rollback_log_of({.peers = 3, .ticks = 10, .delay = 0}, 0));
  open(scratch / "peers");
  catch_up();
  EXPECT_EQ(workspace().passes.report()->tick, Tick{30});
  EXPECT_EQ(workspace().passes.report()->values.rows.at(0).field, "ammo");
}

TEST_F(PeersSession, OtherRecordingsHaveNoDesyncs) {
  open(test::data_path("matches/attack-clean-1"));
  EXPECT_FALSE(current().desyncs.applies());
  EXPECT_TRUE(current().desyncs.complete());
  EXPECT_TRUE(current().shots.applies());
  EXPECT_EQ(workspace().passes.report(), nullptr);
}

}  // namespace
}  // namespace tickscope::ui
