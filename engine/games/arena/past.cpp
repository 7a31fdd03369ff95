#include "engine/games/arena/past.h"

namespace tickscope::arena {

void Past::push(FrameRef frame, double span_ms) {
  while (frames_.size() > 1 && frames_[1]->time_ms <= frame->time_ms - span_ms) frames_.pop_front();
  frames_.push_back(std::move(frame));
}

const Frame& Past::at_or_before(double time_ms) const {
  const auto next =
      std::upper_bound(frames_.begin() + 1, frames_.end(), time_ms + time_slack_ms(time_ms),
                       [](double time, const FrameRef& frame) { return time < frame->time_ms; });
  return **(next - 1);
}

Frame Past::picture(double time_ms) const {
  const Frame& from = at_or_before(time_ms);
  if (from.tick == present().tick) return from;
  const Frame& to = *frames_[static_cast<std::size_t>(from.tick - frames_.front()->tick) + 1];
  return blend(from, to, Between::at(from, to, time_ms).share);
}

ShotSide Past::describe(const Moment& tested, double time_ms, const std::optional<Hit>& hit) const {
  const Frame& recorded = at_or_before(time_ms);
  ShotSide side;
  if (hit) {
    side.hit = hit->body;
    side.part = hit->shape->part;
  }
  for (const Target& target : tested.targets()) {
    const BodyDef& def = *target.def;
    const BodyDef* known = recorded.def_of(def.id);
    if (!def.is_static() || known == nullptr || recorded.state_of(def.id)->pose != target.pose)
      side.poses.push_back({def.id, {.pose = target.pose, .flags = BodyState::no_velocity}});
    if (known == nullptr || (known != &def && known->shapes != def.shapes))
      side.shapes.push_back({def.id, def.shapes});
  }
  for (const LayoutBody& body : recorded.bodies()) {
    if (tested.find(body.id) == nullptr) side.absent.push_back(body.id);
  }
  return side;
}

}  // namespace tickscope::arena
