#include "ui/model/selection.h"

namespace tickscope::ui {

void Selection::select_body(std::optional<BodyId> id) {
  drop_finding();
  const bool another = id && id != body_;
  body_ = id;
  if (another && on_another_body_selected) on_another_body_selected();
}

void Selection::select(const FindingSource& source, std::size_t index) {
  Finding finding = (*source.findings())[index];
  std::unique_ptr<FindingDetail> detail = source.detail_of(index);
  playback_->seek(start_of(finding));
  select_body(detail || finding.bodies.empty() ? std::nullopt : std::optional(finding.bodies[0]));
  finding_ = std::move(finding);
  detail_ = std::move(detail);
  if (on_finding_selected) on_finding_selected(*finding_);
}

void Selection::select_message(SelectedMessage message) {
  select_body(std::nullopt);
  message_ = std::move(message);
}

void Selection::drop_finding() {
  message_.reset();
  finding_.reset();
  detail_.reset();
}

void Selection::update() {
  if (detail_) detail_->update();
}

bool Selection::spans(Tick tick) const {
  return finding_ && (detail_ ? detail_->ticks() : finding_->ticks).contains(tick);
}

}  // namespace tickscope::ui
