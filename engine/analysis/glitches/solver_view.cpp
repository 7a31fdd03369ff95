#include "engine/analysis/glitches/solver_view.h"

#include "engine/model/scenery.h"

namespace tickscope::glitches {
namespace {

/// A client may spread a correction over this long.
constexpr double correction_seconds = 0.5;

}  // namespace

SolverView::SolverView(const Header& header)
    : picture_(header.peer && header.peer->role == Role::client),
      settling_ticks_(static_cast<std::int64_t>(std::ceil(correction_seconds * header.tick_hz))) {}

void SolverView::take(const Note& note) {
  if (const auto* set = std::get_if<Override>(&note)) {
    overrides_.emplace_back(set->tick, set->id);
  } else if (const auto* step = std::get_if<InputStep>(&note); step != nullptr && picture_) {
    Tick& first = predicted_[step->id].first_step;
    first = std::min(first, step->tick);
  } else if (const auto* correction = std::get_if<Correction>(&note)) {
    if (!picture_) return (void)overrides_.emplace_back(correction->tick, correction->id);
    std::vector<TickRange>& ranges = predicted_[correction->id].corrected;
    if (ranges.empty() || ranges.back().last < correction->tick - 1) ranges.push_back({correction->tick - 1});
    ranges.back().last = correction->tick + settling_ticks_;
  }
}

bool SolverView::is_simulated(BodyId id, Tick tick) const {
  const auto found = predicted_.find(id);
  if (found == predicted_.end() || tick < found->second.first_step) return false;
  const auto range = std::ranges::lower_bound(found->second.corrected, tick, {}, &TickRange::last);
  return range == found->second.corrected.end() || !range->contains(tick);
}

bool SolverView::keep_simulated(Frame& frame) {
  std::vector<std::size_t> kept;
  bool movers = false;
  for (std::size_t slot = 0; slot < frame.states.size(); ++slot) {
    const BodyState& state = frame.states[slot];
    const bool finite = is_finite(state.pose) && is_finite(state.velocity) && std::isfinite(state.spin);
    const bool mover = !finite || is_simulated(frame.bodies()[slot].id, frame.tick);
    if (mover || frame.bodies()[slot].def->is_static()) kept.push_back(slot);
    movers = movers || mover;
  }
  // One more frame shows the detectors that the last of them has gone.
  if (!std::exchange(had_movers_, movers) && !movers) return false;
  if (frame.layout != source_ || kept != kept_) {
    auto layout =
        std::make_shared<Layout>(Layout{.scenery = frame.layout->scenery, .taken = frame.layout->taken});
    for (const std::size_t slot : kept) layout->bodies.push_back(frame.bodies()[slot]);
    for (const JointRef& joint : frame.layout->joints) {
      if (layout->find(joint->bodies[0]) != nullptr && layout->find(joint->bodies[1]) != nullptr)
        layout->joints.push_back(joint);
    }
    source_ = frame.layout;
    edited_ = std::move(layout);
    kept_ = std::move(kept);
  }
  for (std::size_t i = 0; i < kept_.size(); ++i) frame.states[i] = frame.states[kept_[i]];
  frame.states.resize(kept_.size());
  frame.layout = edited_;
  std::erase_if(frame.contacts, [&](const Contact& contact) {
    return edited_->find(contact.a) == nullptr || edited_->find(contact.b) == nullptr;
  });
  return true;
}

void SolverView::mark_overrides(Frame& frame) {
  // It may be logged before its tick's frame or after it, so the next frame may be the one that shows it.
  std::vector<BodyId> moved = std::exchange(just_overridden_, {});
  for (; next_override_ < overrides_.size() && overrides_[next_override_].first <= frame.tick;
       ++next_override_)
    just_overridden_.push_back(overrides_[next_override_].second);
  moved.insert(moved.end(), just_overridden_.begin(), just_overridden_.end());
  for (const BodyId id : moved) overridden_[id] = frame.tick;
  if (overridden_.empty()) return;
  std::vector<BodyId> ids;
  ids.reserve(overridden_.size());
  for (const auto& [id, tick] : overridden_) ids.push_back(id);
  list_bodies(frame, ids);
  if (frame.layout != source_ || !moved.empty()) {
    std::erase_if(overridden_, [&](const auto& entry) { return frame.layout->find(entry.first) == nullptr; });
    auto layout = std::make_shared<Layout>(*frame.layout);
    for (const auto& [id, tick] : overridden_) {
      Tick& jumped = layout->bodies[layout->body_slot(id)].jumped;
      jumped = std::max(jumped, tick);
    }
    source_ = frame.layout;
    edited_ = std::move(layout);
  }
  frame.layout = edited_;
}

bool SolverView::edit(Frame& frame) {
  if (frame.lost) return true;
  if (picture_) return keep_simulated(frame);
  mark_overrides(frame);
  return true;
}

}  // namespace tickscope::glitches
