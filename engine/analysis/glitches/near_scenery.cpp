#include "engine/analysis/glitches/near_scenery.h"

#include "engine/model/parts.h"
#include "engine/model/scenery.h"

namespace tickscope::glitches {
namespace {

/// Longer than any detector remembers a body. It also spares a new layout in most steps.
constexpr std::size_t kept_steps = 32;

/// Around all that the scan can take the body to have passed through.
Box swept_box(const Step& step, const Frame& frame, std::size_t slot) {
  const LayoutBody& entry = frame.bodies()[slot];
  const double radius = 2 * (entry.reach + touching_gap * step.units_per_meter);
  Box box = Box::around(widen(frame.states[slot].pose.position), radius);
  const Body* before = step.find(entry.id);
  if (before == nullptr || before->jumped != entry.jumped || !before->to.finite) return box;
  const double detour =
      std::min(length(before->to.velocity) * -step.seconds_since(frame.tick), step.limits.clamp_distance);
  box.add(
      Box::around(before->to.place.origin * step.units_per_meter, radius + detour * step.units_per_meter));
  return box;
}

}  // namespace

void NearScenery::list(Frame& frame, const Step& step) {
  const Layout& layout = *frame.layout;
  if (!layout.scenery) return;
  std::vector<BodyId> needed;
  for (std::size_t slot = 0; slot < frame.states.size(); ++slot) {
    if (frame.bodies()[slot].def->kind == BodyKind::dynamic && is_finite(frame.states[slot].pose))
      add_scenery_in(layout, swept_box(step, frame, slot), needed);
  }
  for (const JointRef& joint : layout.joints)
    needed.insert(needed.end(), joint->bodies.begin(), joint->bodies.end());
  for (const Contact& contact : frame.contacts) needed.insert(needed.end(), {contact.a, contact.b});

  sort_and_merge(needed);

  ++steps_;
  bool changed = frame.layout != source_;
  for (const BodyId id : needed) {
    if (scenery_slot(layout, id)) changed |= last_needed_.insert_or_assign(id, steps_).second;
  }
  // A large body takes long to make ready again.
  const auto is_stale = [&](const auto& entry) {
    const LayoutBody* body = layout.find(entry.first);
    return entry.second + kept_steps < steps_ && (body == nullptr || !is_large(*body->def));
  };
  if (steps_ % kept_steps == 0) changed |= std::erase_if(last_needed_, is_stale) > 0;
  if (changed) {
    ids_.clear();
    for (const auto& [id, when] : last_needed_) ids_.push_back(id);
  }
  source_ = frame.layout;
  list_bodies(frame, ids_);
  if (changed) listed_ = frame.layout;
  frame.layout = listed_;
}

}  // namespace tickscope::glitches
