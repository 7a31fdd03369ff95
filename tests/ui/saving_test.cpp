// Saving never destroys what it did not read.
#include "engine/format/writer.h"
#include "tests/ui/session_fixture.h"
#include "tickscope/model/frame_builder.h"

namespace tickscope::ui {
namespace {
namespace fs = std::filesystem;

/// A game that writes a capture in place, and has its file open for as long as it lives.
class GameRun {
 public:
  /// Its one body stays at `height`, which tells one run from another.
  GameRun(const fs::path& path, float height, int last)
      : writer_(make_writer(File::create(path), encoding_for(path), {})), height_(height) {
    frames_.spawn({.id = BodyId{1}});
    play_to(last);
  }
  void play_to(int last) {
    for (; next_ <= last; ++next_) {
      frames_.begin(Tick{next_}, 0);
      frames_.move(BodyId{1}, {{static_cast<float>(next_), height_}});
      writer_->write(frames_.frame());
    }
    writer_->flush();
  }
  void end() {
    writer_->finish({});
    writer_.reset();
  }

 private:
  std::unique_ptr<RecordingWriter> writer_;
  FrameBuilder frames_;
  float height_;
  int next_ = 0;
};

class Saving : public SessionFixture, public testing::WithParamInterface<const char*> {
 protected:
  void save() { save(session); }
  static void save(Session& which) {
    which.workspace()->save(which.workspace()->current().storage.path());
    settle(which);
  }
  void follow_to(int tick) {
    run_until(session, [&] {
      return session.workspace() != nullptr && workspace().document.ticks().last == Tick{tick};
    });
  }
  static void expect_run(const fs::path& file, float height, int last, const MarkList& marks = {}) {
    const Recording recording = recording_at(file);
    EXPECT_EQ(recording.ticks().last, Tick{last}) << file;
    EXPECT_TRUE(recording.find_gaps().empty()) << file;
    EXPECT_EQ(recording.frame(Tick{last}).states.at(0).pose.position,
              (Vec2{static_cast<float>(last), height}))
        << file;
    EXPECT_EQ(Notes::of(recording).marks, marks) << file;
  }
  /// The run of height 1 that was marked is among the unsaved ones.
  void expect_earlier_run_kept() {
    session.close();
    ASSERT_EQ(unsaved().size(), 1U);
    expect_run(unsaved()[0], 1, 600, one_mark);
  }

  const fs::path path = scratch / (std::string("run.") + GetParam());
  const fs::path beside = path.string() + ".marks";
  const MarkList one_mark{{Tick{100}, "here"}};
};

INSTANTIATE_TEST_SUITE_P(Encodings, Saving, testing::Values("jsonl", "tickrec"),
                         [](const auto& each) { return each.param; });

TEST_P(Saving, LeavesAFileThatTheGameIsWritingAloneAndShowsTheMarksNextTime) {
  GameRun game(path, 1, 600);
  open(path);
  EXPECT_TRUE(said("A program is still writing run."));
  EXPECT_EQ(session.services().messages.back().offer->path, path);
  game.play_to(6000);
  put_mark(session, 100, "here");
  save();
  EXPECT_TRUE(said("is left alone. The marks are saved beside it, in " + beside.filename().string()));
  EXPECT_FALSE(current().is_unsaved());
  game.play_to(7000);
  game.end();
  expect_run(path, 1, 7000);

  open(path);
  EXPECT_EQ(marks(), one_mark);
  EXPECT_TRUE(said("Showing 1 mark from " + beside.filename().string()));
  save();
  expect_run(path, 1, 7000, one_mark);
  EXPECT_FALSE(fs::exists(beside));
  EXPECT_EQ(marks(), one_mark);
  session.close();
  EXPECT_TRUE(unsaved().empty());
}

TEST_P(Saving, LeavesAFileAloneThatHasNotGrownButIsStillOpen) {
  GameRun game(path, 1, 600);
  open(path);
  put_mark(session, 100, "here");
  save();
  game.play_to(700);
  game.end();
  expect_run(path, 1, 700);
}

TEST_P(Saving, LeavesAFileAloneThatHasGrownAndEnded) {
  GameRun game(path, 1, 600);
  open(path);
  game.play_to(6000);
  game.end();
  const std::string before = test::read_all(path);
  put_mark(session, 100, "here");
  save();
  save();
  EXPECT_TRUE(said("has grown since it was read"));
  EXPECT_EQ(test::read_all(path), before);
  open(path);
  EXPECT_EQ(marks(), one_mark);
}

TEST_P(Saving, WhileFollowingGoesBesideTheFileAndAfterwardsIntoIt) {
  GameRun game(path, 1, 600);
  session.follow(path);
  follow_to(600);
  put_mark(session, 100, "here");
  save();
  EXPECT_TRUE(session.follower().active());
  EXPECT_TRUE(fs::exists(beside));
  session.follow(path);
  game.play_to(900);
  follow_to(900);
  EXPECT_EQ(marks(), one_mark);

  workspace().save(scratch / "so far.tickrec");
  settle();
  expect_run(scratch / "so far.tickrec", 1, 900, one_mark);
  EXPECT_EQ(current().storage.path(), path);

  game.play_to(1000);
  game.end();
  run_until(session, [&] { return !session.follower().active(); });
  save();
  expect_run(path, 1, 1000, one_mark);
  EXPECT_FALSE(fs::exists(beside));
}

TEST_P(Saving, KeepsBothRunsWhenANewFileTakesThePath) {
  GameRun(path, 1, 600).end();
  open(path);
  put_mark(session, 100, "here");
  fs::remove(path);
  GameRun(path, 2, 900).end();
  save();
  EXPECT_TRUE(said("now holds another run"));
  EXPECT_FALSE(current().storage.saved) << "the next save must ask for a name";
  expect_run(path, 2, 900);
  expect_earlier_run_kept();
}

TEST_P(Saving, KeepsBothRunsWhenTheFileIsOverwrittenInPlace) {
  for (const int last : {50, 600, 900}) {
    GameRun(path, 1, 600).end();
    open(path);
    GameRun(path, 2, last).end();
    put_mark(session, 100, "here");
    save();
    expect_run(path, 2, last);
    expect_earlier_run_kept();
    fs::remove_all(scratch / "unsaved");
  }
}

TEST_P(Saving, KeepsARunWhoseMarksWereSavedIntoAFileThatIsThenWrittenOver) {
  for (const bool noticed : {true, false}) {
    GameRun(path, 1, 600).end();
    open(path);
    put_mark(session, 100, "here");
    save();
    GameRun(path, 2, 900).end();
    if (noticed) {
      workspace().document.check_files();
      settle();
      EXPECT_TRUE(said("now holds another run"));
      EXPECT_EQ(session.services().messages.back().offer.value().path, path);
    }
    expect_earlier_run_kept();
    expect_run(path, 2, 900);
    fs::remove_all(scratch / "unsaved");
  }
}

TEST_P(Saving, DoesNotTakeAnotherWindowsSaveForANewRun) {
  GameRun(path, 1, 600).end();
  open(path);
  Session other({}, scratch / "unsaved");
  other.open(path);
  settle(other);
  put_mark(other, 50, "first");
  save(other);
  workspace().document.check_files();
  settle();
  EXPECT_FALSE(current().is_unsaved());
  workspace().document.check_files();
  EXPECT_TRUE(session.running_jobs().empty()) << "one comparison is enough";
  put_mark(other, 60, "second");
  save(other);
  session.close();
  EXPECT_TRUE(unsaved().empty());
}

TEST_P(Saving, KeepsTheRunWhenItsFileHasGone) {
  GameRun(path, 1, 600).end();
  open(path);
  put_mark(session, 100, "here");
  fs::remove(path);
  save();
  EXPECT_TRUE(said("has been moved or deleted"));
  expect_earlier_run_kept();
}

TEST_P(Saving, MarksBesideOneRunDoNotShowOnTheNextAndTheirRunIsKept) {
  GameRun game(path, 1, 600);
  open(path);
  put_mark(session, 100, "here");
  save();
  game.end();
  GameRun(path, 2, 900).end();
  expect_earlier_run_kept();
  open(path);
  EXPECT_TRUE(marks().empty());
  EXPECT_TRUE(said("Not shown: 1 mark"));
}

TEST_P(Saving, TwoWindowsKeepEachOthersMarks) {
  for (const bool ended : {true, false}) {
    GameRun game(path, ended ? 1 : 2, 600);
    if (ended) game.end();
    Session other({}, scratch / "unsaved");
    open(path);
    other.open(path);
    settle(other);
    put_mark(session, 100, "first");
    put_mark(other, 50, "second");
    save();
    save(other);
    EXPECT_EQ(other.workspace()->current().marks.all(),
              (MarkList{{Tick{50}, "second"}, {Tick{100}, "first"}}));

    other.workspace()->marks.remove(1);
    put_mark(session, 200, "third");
    save(other);
    save();
    const MarkList left{{Tick{50}, "second"}, {Tick{200}, "third"}};
    EXPECT_EQ(marks(), left);
    open(path);
    EXPECT_EQ(marks(), left);
    EXPECT_EQ(fs::exists(beside), !ended);
  }
}

TEST_P(Saving, UnderAnotherNameRefusesAFileThatAGameIsWriting) {
  GameRun game(path, 1, 600);
  watch("joints", 20);
  workspace().save(path);
  settle();
  EXPECT_TRUE(said("a program is still writing this file"));
  game.end();
  expect_run(path, 1, 600);
}

TEST_P(Saving, AFollowedFileThatStartsAfreshSaysSoAndOffersTheNewRun) {
  enum class Restart : std::uint8_t { shorter, longer, new_file };
  for (const Restart restart : {Restart::shorter, Restart::longer, Restart::new_file}) {
    fs::remove(path);
    const GameRun first(path, 1, 600);
    session.follow(path);
    follow_to(600);
    put_mark(session, 100, "here");
    if (restart == Restart::new_file) fs::remove(path);
    const int last = restart == Restart::shorter ? 10 : 5000;
    const GameRun second(path, 2, last);
    run_until(session, [&] { return !session.follower().active(); });
    EXPECT_TRUE(said("started afresh"));
    session.follow(session.services().messages.back().offer.value().path);
    follow_to(last);
    EXPECT_EQ(workspace().shown.frame().states.at(0).pose.position.y, 2);
    expect_earlier_run_kept();
    fs::remove_all(scratch / "unsaved");
  }
}

TEST_P(Saving, AFollowedFileThatIsCutShortSaysSo) {
  const GameRun game(path, 1, 600);
  session.follow(path);
  follow_to(600);
  put_mark(session, 100, "here");
  fs::resize_file(path, fs::file_size(path) / 2);
  run_until(session, [&] { return !session.follower().active(); });
  EXPECT_TRUE(said("has been cut short"));
  expect_earlier_run_kept();
}

using SavingText = SessionFixture;

TEST_F(SavingText, ChangesOnlyTheLinesOfMarks) {
  const std::string start =
      "\xEF\xBB\xBF{\"type\": \"header\", \"format\": \"tickscope\", \"version\": 1, \"tick_hz\": 60}\r\n"
      "// the game's own note\r\n"
      "{\"type\":\"spawn\",\"tick\":0,\"id\":1,\"shapes\":[{\"circle\":1}]}\r\n"
      "{\"type\":\"frame\",\"tick\":0,\"bodies\":[[1,0.123456789012,0,0]]}\r\n";
  const std::string last = R"({"tick":9,"type":"frame","bodies":[[1,1,0,0]]})";
  const fs::path path =
      scratch.put("run.jsonl", start + "{\"type\":\"mark\",\"tick\":0,\"text\":\"old\"}\r\n" + last);
  open(path);
  workspace().marks.remove(0);
  put_mark(session, 4, "mid");
  put_mark(session, 9, "end");
  workspace().save(path);
  settle();
  EXPECT_EQ(test::read_all(path), start + "{\"type\":\"mark\",\"tick\":4,\"text\":\"mid\"}\r\n" + last +
                                      "\r\n{\"type\":\"mark\",\"tick\":9,\"text\":\"end\"}\r\n");
}

TEST_F(SavingText, SaysWhatALargeReplayWouldTakeWithInputsOnly) {
  watch("tumbler", 600);
  workspace().save(scratch / "small.tickrec");
  settle();
  EXPECT_EQ(last_message(), "Saved " + (scratch / "small.tickrec").string());
  workspace().save(scratch / "large.jsonl");
  settle();
  EXPECT_TRUE(said(" MB; `tickscope convert --inputs-only` would make it "));
}

TEST_F(SavingText, LeavesABrokenMarksFileAloneAndKeepsTheNewMarks) {
  const fs::path path = scratch.put("run.jsonl", test::read_all(test::data_path("shots/round-trip.jsonl")));
  scratch.put("run.jsonl.marks", R"({"format":"tickscope-marks","version":1,"runs":[{"bytes":1}]})");
  open(path);
  EXPECT_TRUE(said("run.jsonl.marks: runs[0]"));
  put_mark(session, 4, "new");
  workspace().save(path);
  settle();
  EXPECT_EQ(session.services().messages.back().level, Message::Level::error);
  session.close();
  EXPECT_TRUE(test::read_all(scratch / "run.jsonl.marks").ends_with(R"({"bytes":1}]})"));
  EXPECT_EQ(unsaved().size(), 1U);
}

}  // namespace
}  // namespace tickscope::ui
