#include "engine/store/restitcher.h"

#include <utility>

#include "tickscope/model/error.h"

namespace tickscope {

void Restitcher::take_states(const Frame& frame) {
  const auto take_state = [&](BodyId id, const BodyState& state) {
    const BodyState* own = builder_.frame().state_of(id);
    if (own == nullptr || *own != state) builder_.state(id) = state;
  };
  for (std::size_t slot = 0; slot < frame.states.size(); ++slot)
    take_state(frame.bodies()[slot].id, frame.states[slot]);
  for (const BodyId id : scenery_differences(*source_layout_, *frame.layout)) {
    if (const BodyState* state = frame.state_of(id)) take_state(id, *state);
  }
}

Frame& Restitcher::take(Frame frame, bool continuous) {
  builder_.begin(frame.tick, frame.time_ms);
  if (!continuous) frame.changes = changes_between(*source_layout_, *frame.layout, frame.tick);
  for (Change& change : frame.changes) {
    change.tick = frame.tick;
    builder_.apply(change);
  }
  Frame& built = builder_.frame();
  if (body_count(*built.layout) != body_count(*frame.layout))
    throw InputError("tick " + std::to_string(raw(frame.tick)) + ": the spawns do not match the bodies");
  if (frame.layout->scenery && !keeper_) keeper_.emplace();
  if (keeper_) {
    take_states(frame);
    keeper_->tidy(built);
    frame.states = std::move(built.states);
  }
  source_layout_ = std::exchange(frame.layout, built.layout);
  frame.changes = std::move(built.changes);
  return built = std::move(frame);
}

}  // namespace tickscope
