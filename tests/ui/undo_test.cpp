// Nothing that the user made vanishes unless they discard it.
#include "tests/ui/session_fixture.h"

namespace tickscope::ui {
namespace {

class Undo : public SessionFixture {
 protected:
  void branch_at(int tick) {
    session.seek(Tick{tick});
    session.act(Action{"set_gravity"}.with("value", Vec2{3, 0}));
  }
};

TEST_F(Undo, TakesBackTheDeletedMarkAndNotTheBranch) {
  watch("joints", 100);
  branch_at(50);
  settle();
  const auto branch = session.document()->current();
  put_mark(session, 70, "note");
  session.document()->delete_mark(0);
  session.undo();
  EXPECT_EQ(session.document()->current(), branch);
  EXPECT_EQ(marks(), (MarkList{{Tick{70}, "note"}}));
  EXPECT_EQ(last_message(), "Undid deleting the mark at tick 70.");
}

TEST_F(Undo, TakesAMarkAndItsFirstNameAsOneStepAndALaterNameAsAnother) {
  watch("joints", 100);
  put_mark(session, 70, "note");
  session.document()->type_in_mark(0, "notes");
  session.undo();
  EXPECT_EQ(marks(), (MarkList{{Tick{70}, "note"}}));
  session.undo();
  EXPECT_TRUE(marks().empty());
  EXPECT_FALSE(session.take().is_unsaved());
  session.redo();
  session.redo();
  EXPECT_EQ(marks(), (MarkList{{Tick{70}, "notes"}}));
}

TEST_F(Undo, GoesOnPastASave) {
  watch("joints", 100);
  put_mark(session, 70, "note");
  for (const std::size_t left : {1, 0}) {
    session.save(scratch / "run.tickrec");
    settle();
    EXPECT_EQ(Notes::of(recording_at(scratch / "run.tickrec")).marks.size(), left);
    session.undo();
  }
}

TEST_F(Undo, ABranchThatIsSetAsideOutlivesLaterStepsAndTheWindow) {
  watch("joints", 100);
  branch_at(50);
  settle();
  session.take().name = "sideways";
  session.undo();
  EXPECT_TRUE(said(R"(Undid the branch "sideways". It is set aside)"));
  put_mark(session, 10, "on the original");
  EXPECT_FALSE(session.document()->can_redo());
  session.bring_back(session.document()->set_aside().at(0));
  EXPECT_EQ(session.take().name, "sideways");
  session.undo();
  session.undo();
  session.close();

  ASSERT_EQ(unsaved().size(), 1U);
  EXPECT_TRUE(unsaved()[0].filename().string().starts_with("sideways"));
  open(unsaved()[0]);
  EXPECT_EQ(session.ticks().last, Tick{100});
  EXPECT_TRUE(session.take().verification->ok());
}

TEST_F(Undo, ABranchThatIsStillBeingSimulatedKeepsItsEditAndMarks) {
  watch("joints", 3000);
  put_mark(session, 10, "before");
  session.save(scratch / "run.tickrec");
  settle();
  open(scratch / "run.tickrec");
  put_mark(session, 20, "unsaved");
  branch_at(2500);
  session.undo();
  session.undo();
  session.close();

  ASSERT_EQ(unsaved().size(), 1U);
  open(unsaved()[0]);
  EXPECT_EQ(session.ticks().last, Tick{3000});
  EXPECT_EQ(session.take().notes().inputs.at(Tick{2500}).size(), 1U);
  EXPECT_EQ(marks(), (MarkList{{Tick{10}, "before"}, {Tick{20}, "unsaved"}}));
}

TEST_F(Undo, OnlyDiscardingDeletesABranch) {
  watch("joints", 100);
  branch_at(50);
  session.undo();
  session.document()->discard(session.document()->set_aside().at(0));
  EXPECT_FALSE(session.document()->can_redo());
  session.close();
  EXPECT_TRUE(unsaved().empty());
}

}  // namespace
}  // namespace tickscope::ui
