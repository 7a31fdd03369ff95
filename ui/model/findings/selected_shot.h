// The shot that is selected: its three views, the rewind time that the user is trying, and its moments.
#pragma once

#include "engine/analysis/shots/focus.h"
#include "ui/model/findings/finding_source.h"

namespace tickscope::ui {

class SelectedShot final : public FindingDetail {
 public:
  /// It refers to the recording and to the policy, and is judged again whenever that changes.
  SelectedShot(const Recording& recording, const Shot& shot, const std::optional<Policy>& what_if,
 std::shared_ptr<const Theory> theory)
      : recording_(&recording), what_if_(&what_if), theory_(std::move(theory)), focus_(std::in_place, recording, shot, what_if, theory_) {}

  void update() override {
    if (focus_->policy != *what_if_) focus_.emplace(*recording_, Shot(focus_->shot), *what_if_, theory_);
  }
  TickRange ticks() const override { return focus_->stretch(*recording_); }

  const ShotFocus& focus() const { return *focus_; }
  TickPlace place_of(ShotMoment moment) const { return focus_->place_of(*recording_, moment); }
  /// Empty goes back to the time that the server used.
  void try_rewind(std::optional<double> time_ms) { focus_->try_rewind(*recording_, time_ms); }

 private:
  const Recording* recording_;
  const std::optional<Policy>* what_if_;
  std::shared_ptr<const Theory> theory_;
  std::optional<ShotFocus>
      focus_;  ///< Never empty. Its hits point into its own moments, so it is made in place.
};

}  // namespace tickscope::ui
