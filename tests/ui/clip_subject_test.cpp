// A clip opens on what it was cut for.
#include "engine/analysis/shots/findings.h"
#include "engine/analysis/subject.h"
#include "tests/analysis/capture.h"
#include "tests/ui/session_fixture.h"

namespace tickscope::ui {
namespace {

using ClipSubject = SessionFixture;

TEST_F(ClipSubject, IsSelectedEvenIfItIsNotTheWorstAndIsNotHandedDownToAClipOfTheClip) {
  const Recording whole = test::ten_shots([](double rtt_ms) { return rtt_ms < 150 ? 0 : 80; }).open();
  const Shot agreed = Notes::of(whole).shots.at(1);
  const Subject subject = Subject::of(findings_of(std::vector{judge(whole, agreed)})[0]);
  Progress progress;
  save_copy(whole, scratch / "clip.jsonl",
            {.clip = TickRange{Tick{90}, Tick{120}}, .clip_header = subject.as_clip_header()}, progress);
  open(scratch / "clip.jsonl");
  ASSERT_NE(selected_shot(), nullptr);
  EXPECT_EQ(selected_shot()->focus().shot.id, agreed.id);

  save_copy(current().recording(), scratch / "less.jsonl",
            {.clip = TickRange{Tick{110}, Tick{120}}, .clip_header = Subject{Tick{110}}.as_clip_header()},
            progress);
  open(scratch / "less.jsonl");
  ASSERT_NE(selected_shot(), nullptr);
  EXPECT_TRUE(selected_shot()->focus().verdict.disputed()) << "a clip of a range opens on its worst fault";
}

TEST_F(ClipSubject, IsAFindingOutsideTheRangeOnlyIfThatWasSelectedLater) {
  Progress progress;
  save_copy(test::ten_shots([](double) { return 0; }).open(), scratch / "run.jsonl", {}, progress);
  open(scratch / "run.jsonl");
  Selection& selection = workspace().selection;
  selection.select(current().shots, 0);
  workspace().playhead.range = TickRange{Tick{0}, Tick{5}};
  EXPECT_TRUE(selection.range());
  selection.select(current().shots, 1);
  EXPECT_FALSE(selection.range());
}

}  // namespace
}  // namespace tickscope::ui
