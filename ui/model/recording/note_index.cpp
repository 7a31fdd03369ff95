#include "ui/model/recording/note_index.h"

#include "engine/analysis/shots/findings.h"
#include "engine/analysis/shots/inference/theory.h"
#include "engine/analysis/shots/join.h"

namespace tickscope::ui {

NoteIndex::NoteIndex(DerivedResults& results, const FrameSource& frames, const OpenMatch& match, Marks& marks)
    : frames_(&frames),
      match_(&match),
      marks_(&marks),
      addition_(results, {.label = "Judging shots",
                          .inputs = [this] { return inputs(); },
                          .compute = read,
                          .if_inputs_change = IfInputsChange::finish_first,
                          .essential = true,  // A branch made from half of the inputs would be wrong.
                          .merge = [this](Addition& addition) { merge(addition); }}) {}

std::optional<NoteIndex::Inputs> NoteIndex::inputs() const {
  const auto frames = frames_->snapshot();
  if (!frames) return std::nullopt;
  return Inputs{*frames, match_->snapshot(), {joined_}, {notes_.chunks_read}, {decided_.findings}, {shots()}};
}

NoteIndex::Addition NoteIndex::read(const Inputs& inputs, Progress& progress) {
  const Recording recording = inputs.frames.copy();
  Addition addition;
  addition.notes.chunks_read = inputs.chunks_read.value;
  addition.notes.catch_up(recording, &progress);
  const bool joined = recording.header().version >= 2;
  if (joined && inputs.match && inputs.match == inputs.joined.value) return addition;
  const std::vector<Shot>& earlier = *inputs.shots.value;
  const TheoryRef theory = earlier.empty() ? nullptr : verdict_of((*inputs.judged.value)[0]).theory;
  // Later shots can change the verdicts on earlier ones. While a lone recording grows, all are judged again
  // only once it has a tenth more shots.
  const std::size_t count = earlier.size() + addition.notes.shots.size();
  const std::size_t weighed = theory ? theory->shots : 0;
  const bool anew = (joined && inputs.match) || count > weighed + weighed / 10 ||
                    (recording.finished() && (joined || count > weighed));
  const std::span<const Shot> kept = anew ? std::span<const Shot>() : settled_of(earlier, recording.header());
  const Match match = joined && inputs.match ? *inputs.match : Match::of(recording);
  if (joined) {
    addition.notes.shots = shots_of(match, match.main(), progress, kept);
  } else if (anew || !addition.notes.shots.empty()) {
    addition.notes.shots.insert(addition.notes.shots.begin(), earlier.begin(), earlier.end());
  } else {
    return addition;
  }
  addition.joined = inputs.match;
  const std::span<const Shot> all = addition.notes.shots;
  const std::size_t first = std::min(kept.size(), all.size());
  const std::span<const Finding> judged = std::span(inputs.judged.value->all()).first(first);
  std::vector<Finding> shots(judged.begin(), judged.end());
  std::ranges::move(findings_of(judge_all(match.main().recording, all.subspan(first), std::nullopt, progress,
                                          anew ? nullptr : theory)),
                    std::back_inserter(shots));
  addition.decided = JudgedShots::of(std::move(shots), recording.header());
  return addition;
}

void NoteIndex::merge(Addition& addition) {
  Notes fresh = std::move(addition.notes);
  for (const auto& [tick, actions] : fresh.inputs.by_tick()) {
    notes_.inputs.add(Input{tick, actions});
    input_ticks_.push_back(tick);
    input_ticks_snapshot_.invalidate();
  }
  notes_.value_names.merge(fresh.value_names);
  notes_.game.append(std::move(fresh.game));
  marks_->add_stored(std::move(fresh.marks));
  notes_.chunks_read = fresh.chunks_read;
  if (!addition.decided) return;
  joined_ = std::move(addition.joined);
  notes_.shots = std::move(fresh.shots);
  shots_snapshot_.invalidate();
  decided_ = std::move(*addition.decided);
}

}  // namespace tickscope::ui
