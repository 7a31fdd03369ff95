// Nothing that the user made vanishes unless they discard it.
#include "tests/ui/session_fixture.h"

namespace tickscope::ui {
namespace {

class Undo : public SessionFixture {
 protected:
  void branch_at(int tick) {
    workspace().playback.seek(Tick{tick});
    workspace().editor.act(Action{"set_gravity"}.with("value", Vec2{3, 0}));
  }
};

TEST_F(Undo, TakesBackTheDeletedMarkAndNotTheBranch) {
  watch("joints", 100);
  branch_at(50);
  settle();
  const auto branch = workspace().document.current();
  put_mark(session, 70, "note");
  workspace().marks.remove(0);
  workspace().history.undo();
  EXPECT_EQ(workspace().document.current(), branch);
  EXPECT_EQ(marks(), (MarkList{{Tick{70}, "note"}}));
  EXPECT_EQ(last_message(), "Undid deleting the mark at tick 70.");
}

TEST_F(Undo, TakesAMarkAndItsFirstNameAsOneStepAndALaterNameAsAnother) {
  watch("joints", 100);
  put_mark(session, 70, "note");
  workspace().marks.type_in(0, "notes");
  workspace().history.undo();
  EXPECT_EQ(marks(), (MarkList{{Tick{70}, "note"}}));
  workspace().history.undo();
  EXPECT_TRUE(marks().empty());
  EXPECT_FALSE(current().is_unsaved());
  workspace().history.redo();
  workspace().history.redo();
  EXPECT_EQ(marks(), (MarkList{{Tick{70}, "notes"}}));
}

TEST_F(Undo, GoesOnPastASave) {
  watch("joints", 100);
  put_mark(session, 70, "note");
  for (const std::size_t left : {1, 0}) {
    workspace().save(scratch / "run.tickrec");
    settle();
    EXPECT_EQ(Notes::of(recording_at(scratch / "run.tickrec")).marks.size(), left);
    workspace().history.undo();
  }
}

TEST_F(Undo, ABranchThatIsSetAsideOutlivesLaterStepsAndTheWindow) {
  watch("joints", 100);
  branch_at(50);
  settle();
  current().name = "sideways";
  workspace().history.undo();
  EXPECT_TRUE(said(R"(Undid the branch "sideways". It is set aside)"));
  put_mark(session, 10, "on the original");
  EXPECT_FALSE(workspace().history.can_redo());
  workspace().branches.add(workspace().document.set_aside().at(0));
  EXPECT_EQ(current().name, "sideways");
  workspace().history.undo();
  workspace().history.undo();
  session.close();

  ASSERT_EQ(unsaved().size(), 1U);
  EXPECT_TRUE(unsaved()[0].filename().string().starts_with("sideways"));
  open(unsaved()[0]);
  EXPECT_EQ(workspace().document.ticks().last, Tick{100});
  EXPECT_TRUE(current().integrity.verification()->ok());
}

TEST_F(Undo, ABranchThatIsStillBeingSimulatedKeepsItsEditAndMarks) {
  watch("joints", 3000);
  put_mark(session, 10, "before");
  workspace().save(scratch / "run.tickrec");
  settle();
  open(scratch / "run.tickrec");
  put_mark(session, 20, "unsaved");
  branch_at(2500);
  workspace().history.undo();
  workspace().history.undo();
  session.close();

  ASSERT_EQ(unsaved().size(), 1U);
  open(unsaved()[0]);
  EXPECT_EQ(workspace().document.ticks().last, Tick{3000});
  EXPECT_EQ(current().notes().inputs.at(Tick{2500}).size(), 1U);
  EXPECT_EQ(marks(), (MarkList{{Tick{10}, "before"}, {Tick{20}, "unsaved"}}));
}

TEST_F(Undo, OnlyDiscardingDeletesABranch) {
  watch("joints", 100);
  branch_at(50);
  workspace().history.undo();
  workspace().branches.discard(workspace().document.set_aside().at(0));
  EXPECT_FALSE(workspace().history.can_redo());
  session.close();
  EXPECT_TRUE(unsaved().empty());
}

}  // namespace
}  // namespace tickscope::ui
