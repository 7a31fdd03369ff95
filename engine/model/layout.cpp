#include "tickscope/model/layout.h"

#include "engine/model/outline.h"
#include "engine/model/scenery.h"

namespace tickscope {
namespace {

bool same_life(const LayoutBody* a, const LayoutBody* b) {
  return a != nullptr && b != nullptr && a->born == b->born;
}

bool only_shapes_differ(BodyDef before, const BodyDef& after) {
  before.shapes = after.shapes;
  return before == after;
}

}  // namespace

LayoutBody LayoutBody::spawned(BodyRef def, Tick tick) {
  return {def->id, reach_of(def->shapes), std::move(def), tick, tick};
}

void LayoutBody::redefine(BodyRef replacement) {
  def = std::move(replacement);
  reach = reach_of(def->shapes);
}

std::size_t Layout::body_slot(BodyId id) const {
  return std::ranges::lower_bound(bodies, id, {}, &LayoutBody::id) - bodies.begin();
}

std::size_t Layout::joint_slot(JointId id) const {
  return std::ranges::lower_bound(joints, id, {}, &JointDef::id) - joints.begin();
}

const LayoutBody* Layout::find(BodyId id) const {
  const std::size_t slot = body_slot(id);
  if (slot < bodies.size() && bodies[slot].id == id) return &bodies[slot];
  const std::optional<std::size_t> aside = scenery_slot(*this, id);
  return aside ? &scenery->bodies()[*aside] : nullptr;
}

const JointDef* Layout::find(JointId id) const {
  const std::size_t slot = joint_slot(id);
  return slot < joints.size() && joints[slot]->id == id ? joints[slot].get() : nullptr;
}

std::vector<Change> changes_between(const Layout& from, const Layout& to, Tick tick) {
  std::vector<Change> changes;
  if (&from == &to) return changes;
  const std::vector<BodyId> differing = scenery_differences(from, to);
  const Layout wider_from = differing.empty() ? Layout{} : with_listed(from, differing);
  const Layout wider_to = differing.empty() ? Layout{} : with_listed(to, differing);
  for (const JointRef& joint : from.joints) {
    if (to.find(joint->id) == nullptr) changes.push_back({ChangeKind::unjoint, tick, raw(joint->id)});
  }
  for (const LayoutBody& body : (differing.empty() ? from : wider_from).bodies) {
    if (!same_life(&body, to.find(body.id))) changes.push_back({ChangeKind::despawn, tick, raw(body.id)});
  }
  for (const LayoutBody& body : (differing.empty() ? to : wider_to).bodies) {
    const LayoutBody* before = from.find(body.id);
    const bool lived_on = same_life(before, &body);
    if (!lived_on) {
      changes.push_back({ChangeKind::spawn, body.born, raw(body.id), body.def});
    } else if (before->def != body.def && *before->def != *body.def) {
      changes.push_back(
          {only_shapes_differ(*before->def, *body.def) ? ChangeKind::reshape : ChangeKind::redefine, tick,
           raw(body.id), body.def});
    }
    if (body.jumped != (lived_on ? before->jumped : body.born))
      changes.push_back({ChangeKind::teleport, body.jumped, raw(body.id)});
  }
  for (const JointRef& joint : to.joints) {
    const JointDef* before = from.find(joint->id);
    // A despawn takes the body's joints with it, so they must be made again.
    const bool kept =
        before != nullptr && (before == joint.get() || *before == *joint) &&
        std::ranges::all_of(joint->bodies, [&](BodyId id) { return same_life(from.find(id), to.find(id)); });
    if (!kept) changes.push_back({ChangeKind::joint, tick, raw(joint->id), nullptr, joint});
  }
  return changes;
}

}  // namespace tickscope
