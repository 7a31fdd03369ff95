#include "ui/model/selection.h"

namespace tickscope::ui {

void Selection::select_body(std::optional<BodyId> id) {
  select_bodies(id ? std::set{*id} : std::set<BodyId>());
}

void Selection::select_bodies(std::set<BodyId> ids) {
  drop_finding();
  link_.reset();
  const bool another = !ids.empty() && ids != bodies_;
  bodies_ = std::move(ids);
  if (another && on_another_part_selected) on_another_part_selected();
}

void Selection::toggle_body(BodyId id) {
  std::set<BodyId> ids = bodies_;
  if (ids.erase(id) == 0) ids.insert(id);
  select_bodies(std::move(ids));
}

void Selection::select_link(Link link) {
  select_body(std::nullopt);
  link_ = link;
  if (on_another_part_selected) on_another_part_selected();
}

std::set<BodyId> Selection::bodies_involved(const Frame& frame) const {
  if (finding_) return {finding_->bodies.begin(), finding_->bodies.end()};
  if (!link_) return bodies_;
  if (const auto* pair = std::get_if<BodyPair>(&*link_)) return {pair->a, pair->b};
  const JointDef* joint = frame.layout->find(std::get<JointId>(*link_));
  return joint != nullptr ? std::set{joint->bodies[0], joint->bodies[1]} : std::set<BodyId>();
}

void Selection::select(const FindingSource& source, std::size_t index) {
  Finding finding = (*source.findings())[index];
  std::unique_ptr<FindingDetail> detail = source.detail_of(index);
  playback_->seek(start_of(finding));
  select_body(detail || finding.bodies.empty() ? std::nullopt : std::optional(finding.bodies[0]));
  finding_ = std::move(finding);
  range_before_finding_ = playback_->range();
  detail_ = std::move(detail);
  if (on_finding_selected) on_finding_selected(*finding_);
}

void Selection::select(const FindingSource& source, const Finding& finding) {
  const FindingsRef list = source.findings();
  for (std::size_t i = list ? list->first_from(start_of(finding)) : 0; list && i < list->size(); ++i) {
    if ((*list)[i].id == finding.id) return select(source, i);
  }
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

std::optional<TickRange> Selection::range() const {
  const std::optional<TickRange> range = playback_->range();
  const bool left_behind = finding_ && range && range == range_before_finding_ &&
                           (finding_->ticks.first > range->last || finding_->ticks.last < range->first);
  return left_behind ? std::nullopt : range;
}

}  // namespace tickscope::ui
