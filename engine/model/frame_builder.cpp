#include "tickscope/model/frame_builder.h"

#include "engine/model/limits.h"
#include "engine/model/scenery.h"
#include "tickscope/model/error.h"

namespace tickscope {
namespace {

BodyState initial_state(const BodyDef& def) {
  const bool moving = def.velocity != Vec2{} || def.spin != 0;
  return {{def.position, def.angle}, def.velocity, def.spin, moving ? 0 : BodyState::no_velocity};
}

template <class T>
auto at(std::vector<T>& items, std::size_t slot) {
  return items.begin() + static_cast<std::ptrdiff_t>(slot);
}

}  // namespace

void FrameBuilder::begin(Tick tick, double time_ms) {
  frame_ = {.tick = tick,
            .time_ms = time_ms,
            .layout = std::move(frame_.layout),
            .states = std::move(frame_.states)};
  // Another thread may have been reading the last frame's layout, and a count of owners would not wait for
  // it.
  editable_.reset();
}

void FrameBuilder::spawn(BodyDef def) {
  const BodyId id = def.id;
  apply({ChangeKind::spawn, frame_.tick, raw(id), std::make_shared<const BodyDef>(std::move(def))});
}

void FrameBuilder::reshape(BodyId id, std::vector<Shape> shapes) {
  apply({ChangeKind::reshape, frame_.tick, raw(id),
         std::make_shared<const BodyDef>(BodyDef{.shapes = std::move(shapes)})});
}

void FrameBuilder::introduce(std::span<const BodyId> ids) {
  for (const BodyId id : ids) {
    const auto is_spawn = [&](const Change& change) {
      return change.kind == ChangeKind::spawn && change.id == raw(id);
    };
    if (frame_.def_of(id) != nullptr || std::ranges::any_of(frame_.changes, is_spawn)) continue;
    spawn({.id = id});
    despawn(id);
  }
}

void FrameBuilder::check_exists(BodyId id) const {
  if (frame_.layout->find(id) == nullptr)
    throw InputError("there is no body " + std::to_string(raw(id)) + " at tick " +
                     std::to_string(raw(frame_.tick)));
}

/// A body of the scenery is listed first, since it is about to change.
std::size_t FrameBuilder::slot_of(BodyId id) {
  const std::size_t slot = frame_.layout->body_slot(id);
  if (slot < frame_.bodies().size() && frame_.bodies()[slot].id == id) return slot;
  check_exists(id);
  frame_.states.insert(at(frame_.states, slot), *frame_.state_of(id));
  Layout& layout = edit_layout();
  layout.bodies.insert(at(layout.bodies, slot), *layout.find(id));
  layout.taken.insert(std::ranges::lower_bound(layout.taken, id), id);
  return slot;
}

Layout& FrameBuilder::edit_layout() {
  // The two owners are `editable_` and `frame_`. Any more is a frame that was handed out and must not change.
  if (editable_ != frame_.layout || editable_.use_count() > 2)
    frame_.layout = editable_ = std::make_shared<Layout>(*frame_.layout);
  return *editable_;
}

void FrameBuilder::apply_to_joints(const Change& change) {
  Layout& layout = edit_layout();
  const JointId id{change.id};
  const auto place = at(layout.joints, layout.joint_slot(id));
  const bool exists = layout.find(id) != nullptr;
  if (change.kind == ChangeKind::unjoint) {
    if (!exists) throw InputError("there is no joint " + std::to_string(change.id) + " to remove");
    layout.joints.erase(place);
    return;
  }
  for (const BodyId body : change.joint->bodies) check_exists(body);
  if (exists) {
    *place = change.joint;
  } else {
    layout.joints.insert(place, change.joint);
  }
}

void FrameBuilder::apply(const Change& change) {
  Layout& layout = edit_layout();
  const BodyId id{change.id};
  const auto listed = [&]() -> LayoutBody& {
    const std::size_t slot = slot_of(id);
    return layout.bodies[slot];
  };
  switch (change.kind) {
    case ChangeKind::joint:
    case ChangeKind::unjoint: apply_to_joints(change); break;
    case ChangeKind::spawn: {
      if (layout.find(id) != nullptr)
        throw InputError("body " + std::to_string(change.id) + " exists already; despawn it first");
      if (body_count(layout) >= limits::bodies)
        throw InputError("more than " + std::to_string(limits::bodies) + " bodies at once");
      const std::size_t slot = layout.body_slot(id);
      layout.bodies.insert(at(layout.bodies, slot), LayoutBody::spawned(change.body, change.tick));
      frame_.states.insert(at(frame_.states, slot), initial_state(*change.body));
      break;
    }
    case ChangeKind::despawn: {
      const std::size_t slot = slot_of(id);
      layout.bodies.erase(at(layout.bodies, slot));
      frame_.states.erase(at(frame_.states, slot));
      std::erase_if(layout.joints, [&](const JointRef& joint) { return joint->touches(id); });
      break;
    }
    case ChangeKind::redefine: listed().redefine(change.body); break;
    case ChangeKind::reshape: {
      LayoutBody& body = listed();
      auto def = std::make_shared<BodyDef>(*body.def);
      def->shapes = change.body->shapes;
      body.redefine(std::move(def));
      break;
    }
    case ChangeKind::teleport: listed().jumped = change.tick; break;
  }
  frame_.changes.push_back(change);
}

std::vector<Change> changes_since(const LayoutRef& before, const Frame& frame) {
  if (!frame.changes.empty()) {
    FrameBuilder builder(Frame{.layout = before, .states = std::vector<BodyState>(before->bodies.size())});
    try {
      for (const Change& change : frame.changes) builder.apply(change);
    } catch (const InputError&) {
      return changes_between(*before, *frame.layout, frame.tick);
    }
    if (changes_between(*builder.frame().layout, *frame.layout, frame.tick).empty()) return frame.changes;
  }
  return changes_between(*before, *frame.layout, frame.tick);
}

}  // namespace tickscope
