// A recording's shots as findings: as they were played or under a what-if policy, and the search for the
// best.
#pragma once

#include "engine/analysis/shots/tuning.h"
#include "ui/model/findings/finding_source.h"
#include "ui/model/recording/note_index.h"

namespace tickscope::ui {

/// The remark on a shot that hits something else under the what-if policy.
constexpr std::string_view flipped_remark = "flipped";

class ShotAnalysis final : public FindingSource {
 public:
  ShotAnalysis(DerivedResults& results, const FrameSource& frames, const NoteIndex& index,
               const OpenMatch& match);

  const FindingKind& kind() const override;
  /// A match of peers needs the room for tabs of its own, and most have no shots.
  bool applies() const override;
  FindingsRef findings() const override { return judged().findings; }
  bool complete() const override { return !frames_->filling() && index_->settled(); }
  bool visits_each() const override { return true; }
  std::unique_ptr<FindingDetail> detail_of(std::size_t index) const override;

  /// Judges every shot anew in the background, or goes back to the game's own decisions.
  void set_what_if(const std::optional<Policy>& policy);
  const std::optional<Policy>& what_if() const { return what_if_; }
  /// Whether every shot has been judged under a what-if policy.
  bool rejudged() const;
  /// Under the what-if policy once that is worked out, and otherwise as decided.
  const JudgedShots& judged() const { return rejudged() ? *rejudged_.latest() : index_->decided(); }

  void start_tuning();
  /// Null until a search has ended.
  const Tuning* tuning() const { return tuning_.latest(); }

 private:
  struct Shots {
    Unwatched<RecordingSnapshot> frames;
    Snapshot<std::vector<Shot>> all;
    bool operator==(const Shots&) const = default;
  };
  struct WhatIf {
    Shots shots;
    FindingsRef decided;
    Policy policy;
    bool operator==(const WhatIf&) const = default;
  };

  std::optional<Shots> shots() const;
  std::optional<WhatIf> what_if_inputs() const;
  static JudgedShots judge_anew(const WhatIf& inputs, Progress& progress);
  static Tuning try_policies(const Shots& shots, Progress& progress);

  const FrameSource* frames_;
  const NoteIndex* index_;
  const OpenMatch* match_;
  std::optional<Policy> what_if_;
  std::optional<Shots> to_tune_;  ///< As they were when the user asked, since the search is long.
  Derived<WhatIf, JudgedShots> rejudged_;
  Derived<Shots, Tuning> tuning_;
};

}  // namespace tickscope::ui
