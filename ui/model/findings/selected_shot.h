// The shot that is selected: its three views, the rewind time that the user is trying, and its moments.
#pragma once

#include "engine/analysis/shots/focus.h"
#include "ui/model/findings/finding_source.h"

namespace tickscope::ui {

class SelectedShot final : public FindingDetail {
 public:
  /// It refers to the recording and to the policy, and is judged again whenever that changes. `shots` are
  /// all of the recording's, among which it finds its fellow pellets.
  SelectedShot(const Recording& recording, const Shot& shot, std::span<const Shot> shots,
               const std::optional<Policy>& what_if, std::shared_ptr<const Theory> theory)
      : recording_(&recording),
        what_if_(&what_if),
        theory_(std::move(theory)),
        pellets_(pellets_with(shot, shots)) {
    study(shot);
  }

  void update() override {
    if (focus_->policy != *what_if_) study(focus_->shot);
  }
  TickRange ticks() const override { return focus_->stretch(*recording_); }

  const ShotFocus& focus() const { return *focus_; }
  TickPlace place_of(ShotMoment moment) const { return focus_->place_of(*recording_, moment); }
  /// Empty goes back to the time that the server used.
  void try_rewind(std::optional<double> time_ms) { focus_->try_rewind(*recording_, time_ms); }

 private:
  void study(Shot shot) {
    focus_.emplace(*recording_, std::move(shot), *what_if_, theory_);
    focus_->gather_fan(*recording_, pellets_);
  }

  const Recording* recording_;
  const std::optional<Policy>* what_if_;
  std::shared_ptr<const Theory> theory_;
  std::vector<Shot> pellets_;
  std::optional<ShotFocus>
      focus_;  ///< Never empty. Its hits point into its own moments, so it is made in place.
};

}  // namespace tickscope::ui
