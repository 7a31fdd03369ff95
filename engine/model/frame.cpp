#include "tickscope/model/frame.h"

#include "engine/model/outline.h"
#include "engine/model/scenery.h"

namespace tickscope {

void sort_by_pair(std::vector<Contact>& contacts) {
  std::ranges::stable_sort(contacts, {}, [](const Contact& contact) {
    return std::uint64_t{raw(contact.a)} << 32 | raw(contact.b);
  });
}

LayoutRef Frame::empty_layout() {
  static const LayoutRef empty = std::make_shared<const Layout>();
  return empty;
}

const BodyState* Frame::state_of(BodyId id) const {
  const std::size_t slot = layout->body_slot(id);
  if (slot < bodies().size() && bodies()[slot].id == id) return &states[slot];
  const std::optional<std::size_t> aside = scenery_slot(*layout, id);
  return aside ? &layout->scenery->states()[*aside] : nullptr;
}

const BodyDef* Frame::def_of(BodyId id) const {
  const LayoutBody* body = layout->find(id);
  return body != nullptr ? body->def.get() : nullptr;
}

std::string Frame::label_of(BodyId id) const {
  const BodyDef* def = def_of(id);
  return def != nullptr ? def->label() : BodyDef{.id = id}.label();
}

Pose pose_between(const Frame& from, const Frame& to, std::size_t slot, double share) {
  const Pose& start = from.states[slot].pose;
  if (from.layout == to.layout) return interpolate(start, to.states[slot].pose, share);
  const LayoutBody& body = from.bodies()[slot];
  const LayoutBody* later = to.layout->find(body.id);
  if (later == nullptr || later->jumped != body.jumped) return start;
  const BodyState& end = to.layout->scenery ? *to.state_of(body.id) : to.states[later - to.bodies().data()];
  return interpolate(start, end.pose, share);
}

Frame blend(Frame from, const Frame& to, double share) {
  list_bodies(from, moved_scenery(from, to));
  for (std::size_t i = 0; i < from.states.size(); ++i) from.states[i].pose = pose_between(from, to, i, share);
  from.time_ms += (to.time_ms - from.time_ms) * share;
  return from;
}

Bounds bounds_of(const Frame& frame) {
  Bounds bounds;
  for_each_body(frame, [&](const LayoutBody& body, const BodyState& state) {
    add_to_bounds(bounds, body.def->shapes, state.pose);
  });
  return bounds;
}

}  // namespace tickscope
