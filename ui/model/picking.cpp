#include "ui/model/picking.h"

#include <limits>

#include "engine/analysis/watches/series.h"
#include "engine/model/outline.h"
#include "engine/model/scenery.h"

namespace tickscope::ui {

std::optional<BodyId> pick(const Frame& frame, Vec2d point, double slack, const BodyMask& mask) {
  std::optional<BodyId> best;
  std::pair<double, float> best_rank{slack, std::numeric_limits<float>::max()};
  const auto consider = [&](const BodyDef& body, float reach, const Pose& pose) {
    if (!is_finite(pose) || length(widen(pose.position) - point) > reach + slack || !mask.shows(body.id))
      return;
    const Vec2d local = TransformD(pose).to_local(point);
    double gap = body.shapes.empty() ? length(local) : std::numeric_limits<double>::max();
    for (const Shape& shape : body.shapes) gap = std::min(gap, distance_to(shape, local));
    if (const std::pair rank(gap, reach); rank < best_rank || (rank == best_rank && body.id < best)) {
      best_rank = rank;
      best = body.id;
    }
  };
  for (std::size_t i = 0; i < frame.states.size(); ++i)
    consider(*frame.bodies()[i].def, frame.bodies()[i].reach, frame.states[i].pose);
  search_scenery(
      *frame.layout, [&](const Box& box) { return box.meets(Box::around(point, slack)); },
      [&](const Target& part) { consider(*part.def, part.reach, part.pose); });
  return best;
}

std::optional<JointId> pick_joint(const Frame& frame, Vec2d point, double slack, bool along,
                                  const BodyMask& mask) {
  std::optional<JointId> best;
  for (const JointRef& joint : frame.layout->joints) {
    const auto anchors = anchors_of(frame, *joint);
    if (!anchors) continue;
    const auto [a, b] = *anchors;
    const double gap = along ? length(nearest_on_segment(point, a, b) - point)
                             : std::min(length(a - point), length(b - point));
    if (!(gap < slack) || !mask.shows(joint->bodies[0], joint->bodies[1])) continue;
    slack = gap;
    best = joint->id;
  }
  return best;
}

std::optional<BodyPair> pick_contact(const Frame& frame, Vec2d point, double slack, const BodyMask& mask) {
  std::optional<BodyPair> best;
  for (const Contact& contact : frame.contacts) {
    const double gap = length(widen(contact.point) - point);
    if (!(gap < slack) || !mask.shows(contact.a, contact.b)) continue;
    slack = gap;
    best = BodyPair::of(contact);
  }
  return best;
}

std::set<BodyId> bodies_in(const Frame& frame, const Bounds& box, const BodyMask& mask) {
  const auto in_order = [](Vec2 low, Vec2 high) { return low.x <= high.x && low.y <= high.y; };
  std::set<BodyId> found;
  for_each_body(frame, [&](const LayoutBody& body, const BodyState& state) {
    const BodyDef& def = *body.def;
    Bounds own;
    add_to_bounds(own, def.shapes, state.pose);
    if (own.empty()) own.add(state.pose.position);
    const bool inside = def.is_static() ? in_order(box.low, own.low) && in_order(own.high, box.high)
                                        : in_order(box.low, own.high) && in_order(own.low, box.high);
    if (inside && !own.empty() && mask.shows(def.id)) found.insert(def.id);
  });
  return found;
}

}  // namespace tickscope::ui
