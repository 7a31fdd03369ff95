#include "ui/model/findings/shot_analysis.h"

#include "engine/analysis/desync/desync.h"
#include "engine/analysis/shots/findings.h"
#include "ui/model/findings/selected_shot.h"

namespace tickscope::ui {

ShotAnalysis::ShotAnalysis(DerivedResults& results, const FrameSource& frames, const NoteIndex& index,
                           const OpenMatch& match)
    : frames_(&frames),
      index_(&index),
      match_(&match),
      rejudged_(results, {.label = "Judging anew",
                          .inputs = [this] { return what_if_inputs(); },
                          .compute = judge_anew,
                          .if_inputs_change = IfInputsChange::finish_first}),
      tuning_(results,
              {.label = "Trying policies", .inputs = [this] { return to_tune_; }, .compute = try_policies}) {}

bool ShotAnalysis::applies() const { return !*match_ || !can_desync(**match_) || count() > 0; }

const FindingKind& ShotAnalysis::kind() const { return shot_kind; }

std::unique_ptr<FindingDetail> ShotAnalysis::detail_of(std::size_t index) const {
  return std::make_unique<SelectedShot>(frames_->recording(), index_->notes().shots[index],
                                        index_->notes().shots, what_if_,
                                        verdict_of((*index_->decided().findings)[index]).theory);
}

void ShotAnalysis::set_what_if(const std::optional<Policy>& policy) {
  if (policy == what_if_) return;
  what_if_ = policy;
  policy ? rejudged_.invalidate() : rejudged_.clear();
}

bool ShotAnalysis::rejudged() const {
  return rejudged_.latest() != nullptr &&
         rejudged_.latest()->findings->size() == index_->decided().findings->size();
}

void ShotAnalysis::start_tuning() {
  to_tune_ = shots();
  tuning_.invalidate();
  tuning_.start_if_stale();
}

std::optional<ShotAnalysis::Shots> ShotAnalysis::shots() const {
  const auto frames = frames_->snapshot();
  if (!frames) return std::nullopt;
  return Shots{{*frames}, index_->shots()};
}

std::optional<ShotAnalysis::WhatIf> ShotAnalysis::what_if_inputs() const {
  const auto all = what_if_ ? shots() : std::nullopt;
  if (!all) return std::nullopt;
  return WhatIf{*all, index_->decided().findings, *what_if_};
}

JudgedShots ShotAnalysis::judge_anew(const WhatIf& inputs, Progress& progress) {
  const Recording recording = inputs.shots.frames.value.copy();
  std::vector<Finding> judged = findings_of(judge_all(recording, *inputs.shots.all, inputs.policy, progress));
  for (std::size_t i = 0; i < judged.size(); ++i) {
    const Verdict& before = verdict_of((*inputs.decided)[i]);
    const Verdict& after = verdict_of(judged[i]);
    if (before.hits != after.hits || before.part != after.part) judged[i].remarks.push_back(flipped_remark);
  }
  return JudgedShots::of(std::move(judged), recording.header());
}

Tuning ShotAnalysis::try_policies(const Shots& shots, Progress& progress) {
  return tune(shots.frames.value.copy(), *shots.all, progress);
}

}  // namespace tickscope::ui
