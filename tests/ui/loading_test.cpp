// A large log is shown while it loads.
#include <fmt/core.h>

#include "tests/ui/session_fixture.h"
#include "ui/model/bookmarks.h"

namespace tickscope::ui {
namespace {

class Loading : public SessionFixture {
 protected:
  static constexpr Tick last{2000};

  /// One body, whose x is the tick and whose y tells the run.
  static std::string large_log(int y = 0) {
    std::string log = R"({"type":"header","format":"tickscope","version":2,"tick_hz":50}
{"type":"spawn","tick":0,"id":1,"kind":"dynamic","shapes":[{"circle":1}]}
{"type":"mark","tick":0,"text":"start"}
)";
    const std::string spaces(large_log_bytes / raw(last), ' ');
    for (int tick = 0; tick <= raw(last); ++tick)
      log +=
          fmt::format(R"({{"type":"frame","tick":{0},"bodies":[[1,{0},{1}]]{2}}})", tick, y, spaces) + "\n";
    return log;
  }

  /// The session shows the first frames in one update, and takes in the end only in a later one.
  void open_start(const std::filesystem::path& path, const StartAt& start = {}) {
    session.open(path, start);
    run_until(session, [&] { return session.share_loaded() || session.running_jobs().empty(); });
    ASSERT_TRUE(session.share_loaded());
  }

  void keep_bookmarks() {
    session.on_opened = session.on_loaded = [this](Workspace& opened) { bookmarks.restore(opened); };
  }

  Bookmarks bookmarks{session.services()};
};

TEST_F(Loading, TheFirstFramesAreShownAndTheSameDocumentGetsTheRest) {
  const auto path = scratch.put("run.jsonl", large_log() + "the game has quit\n");
  open_start(path);
  const RecordingRef first = workspace().document.current();
  EXPECT_EQ(first->name, "run.jsonl");
  EXPECT_EQ(workspace().shown.frame().states.size(), 1U);
  EXPECT_FALSE(first->glitches.complete());
  EXPECT_FALSE(first->shots.complete());
  settle();
  EXPECT_EQ(workspace().document.current(), first);
  EXPECT_FALSE(session.share_loaded());
  EXPECT_EQ(workspace().document.ticks().last, last);
  EXPECT_EQ(workspace().document.origin(), path);
  EXPECT_TRUE(first->recording().ending().complete);
  EXPECT_TRUE(first->glitches.complete());
  EXPECT_EQ(marks(), (MarkList{{Tick{0}, "start"}}));
  EXPECT_TRUE(said("passed over 1 line"));
}

TEST_F(Loading, NothingIsMarkedOrSavedUntilItIsWhole) {
  const auto path = scratch.put("run.jsonl", large_log());
  open_start(path);
  workspace().marks.add(Tick{0});
  workspace().save(scratch / "part.tickrec");
  EXPECT_TRUE(said("Wait until run.jsonl has loaded."));
  settle();
  EXPECT_FALSE(std::filesystem::exists(scratch / "part.tickrec"));
  put_mark(session, 1500, "late");
  workspace().save(path);
  settle();
  session.close();
  open(path);
  EXPECT_EQ(marks(), (MarkList{{Tick{0}, "start"}, {Tick{1500}, "late"}}));
}

TEST_F(Loading, ItGoesToATickThatComesLate) {
  open_start(scratch.put("run.jsonl", large_log()), {.tick = last - 1});
  settle();
  EXPECT_EQ(workspace().playhead.tick(), last - 1);
  EXPECT_EQ(last_message(), "");
}

TEST_F(Loading, ItComesBackAsItWasLeftUnlessTheUserHasMovedMeanwhile) {
  const auto path = scratch.put("run.jsonl", large_log());
  keep_bookmarks();
  open(path);
  workspace().playback.seek(Tick{1900});
  settle();
  bookmarks.keep(workspace(), {});

  open_start(path);
  bookmarks.keep(workspace(), {});
  settle();
  EXPECT_EQ(workspace().playhead.tick(), Tick{1900});

  open_start(path);
  workspace().playback.seek(Tick{1});
  settle();
  EXPECT_EQ(workspace().playhead.tick(), Tick{1});
}

TEST_F(Loading, AWrongRecordAtTheEndClosesItWithTheSameError) {
  const auto path = scratch.put("run.jsonl", large_log() + R"({"type":"despawn","tick":2001,"id":9})" + "\n");
  open_start(path);
  settle();
  EXPECT_EQ(session.workspace(), nullptr);
  EXPECT_TRUE(said(test::error_of([&] { recording_at(path); })));
  EXPECT_TRUE(said("line 2005"));
  EXPECT_TRUE(unsaved().empty());
}

TEST_F(Loading, ClosingItOrOpeningAnotherLeavesNothingBehind) {
  const auto path = scratch.put("run.jsonl", large_log());
  open_start(path);
  session.close();
  settle();
  EXPECT_EQ(session.workspace(), nullptr);
  open_start(path);
  open(scratch / "missing.jsonl");
  EXPECT_EQ(session.workspace(), nullptr);
  EXPECT_TRUE(unsaved().empty());
}

TEST_F(Loading, OfSeveralRunsTheLastIsLeftOpen) {
  open_start(scratch.put("run.jsonl", large_log(1) + large_log(2)));
  settle();
  EXPECT_EQ(workspace().shown.frame().states.at(0).pose.position.y, 2);
  EXPECT_EQ(workspace().document.ticks().last, last);
  EXPECT_TRUE(said("there are 2 runs"));
}

}  // namespace
}  // namespace tickscope::ui
