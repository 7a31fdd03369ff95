// What the user has selected: a body, or a finding with whatever has been worked out about it.
#pragma once

#include "ui/model/findings/finding_source.h"
#include "ui/model/match/selected_message.h"
#include "ui/model/playback.h"

namespace tickscope::ui {

class Selection {
 public:
  explicit Selection(Playback& playback) : playback_(&playback) {}

  /// In place of any finding. Empty selects nothing.
  void select_body(std::optional<BodyId> id);
  /// Selects one of the source's findings, and goes to its start.
  void select(const FindingSource& source, std::size_t index);
  /// In place of any finding or body. The playhead stays.
  void select_message(SelectedMessage message);
  /// It drops a message too. A body that was selected with the finding stays so.
  void drop_finding();
  void update();

  std::optional<BodyId> body() const { return body_; }
  const std::optional<SelectedMessage>& message() const { return message_; }
  /// Each of these is null unless such a finding is selected.
  const Finding* finding() const { return finding_ ? &*finding_ : nullptr; }
  const Finding* finding_of(const FindingKind& kind) const {
    return finding_ && finding_->kind == &kind ? &*finding_ : nullptr;
  }
  template <class Detail = FindingDetail>
  Detail* detail() const {
    return dynamic_cast<Detail*>(detail_.get());
  }
  /// Whether a finding is selected, and this is one of the ticks in which it is worth looking at.
  bool spans(Tick tick) const;

  std::function<void(const Finding&)> on_finding_selected;
  std::function<void()> on_another_body_selected;

 private:
  Playback* playback_;
  std::optional<BodyId> body_;
  std::optional<SelectedMessage> message_;
  std::optional<Finding> finding_;
  std::unique_ptr<FindingDetail> detail_;
};

}  // namespace tickscope::ui
