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
  if (recording.header().version >= 2) {
    if (inputs.match && inputs.match == inputs.joined.value) return addition;
    const Match match = inputs.match ? *inputs.match : Match::of(recording);
    addition.notes.shots = shots_of(match, match.main(), progress);
    addition.decided = JudgedShots::of(
        findings_of(judge_all(match.main().recording, addition.notes.shots, std::nullopt, progress)),
        recording.header());
    addition.replaces_shots = true;
    addition.joined = inputs.match;
    return addition;
  }
  const std::vector<Shot>& fresh = addition.notes.shots;
  const std::vector<Shot>& earlier = *inputs.shots.value;
  const TheoryRef theory = earlier.empty() ? nullptr : verdict_of((*inputs.judged.value)[0]).theory;
  // Later shots can change the verdicts on earlier ones. While a recording grows, all are judged again only
  // after it has grown by a tenth.
  const std::size_t count = earlier.size() + fresh.size();
  const std::size_t weighed = theory ? theory->shots : 0;
  const bool anew = count > weighed && (recording.finished() || count > weighed + weighed / 10);
  if (!anew && fresh.empty()) return addition;
  std::vector<Shot> unjudged = anew ? earlier : std::vector<Shot>();
  unjudged.insert(unjudged.end(), fresh.begin(), fresh.end());
  std::vector<Finding> shots = anew ? std::vector<Finding>() : inputs.judged.value->all();
  std::ranges::move(findings_of(judge_all(recording, unjudged, std::nullopt, progress, anew ? nullptr : theory)),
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
  if (addition.replaces_shots) notes_.shots.clear();
  joined_ = std::move(addition.joined);
  std::ranges::move(fresh.shots, std::back_inserter(notes_.shots));
  shots_snapshot_.invalidate();
  decided_ = std::move(*addition.decided);
}

}  // namespace tickscope::ui
