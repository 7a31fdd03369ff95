#include "engine/format/scene/old_springs.h"

#include <numbers>
#include <utility>

#include "engine/model/mass.h"

namespace tickscope {
namespace {

/// One of a joint's bodies.
struct End {
  double inverse_mass = 0;
  double inverse_inertia = 0;
  Vec2d center;

  explicit End(const BodyDef& body) {
    const Mass mass = mass_of(body);
    center = widen(Transform({body.position, body.angle}).to_world(mass.center));
    if (body.kind != BodyKind::dynamic || !(mass.mass > 0)) return;
    const double inertia = mass.inertia - mass.mass * dot(widen(mass.center), widen(mass.center));
    inverse_mass = 1.0 / mass.mass;
    inverse_inertia = body.fixed_rotation || !(inertia > 0) ? 0 : 1 / inertia;
  }

  /// The speed that a unit push along `way` gives the point.
  double give(Vec2d point, Vec2d way) const {
    const double lever = cross(point - center, way);
    return inverse_mass + inverse_inertia * lever * lever;
  }
};

double give_of(const JointDef& joint, const BodyDef& first, const BodyDef& second) {
  const End a(first);
  const End b(second);
  if (joint.type == JointType::weld) return a.inverse_inertia + b.inverse_inertia;
  if (joint.type == JointType::mouse) return b.inverse_mass;
  if (!joint.local_anchors) return 0;
  const Transform at_a({first.position, first.angle});
  const Vec2d on_a = widen(at_a.to_world((*joint.local_anchors)[0]));
  const Vec2d on_b = widen(Transform({second.position, second.angle}).to_world((*joint.local_anchors)[1]));
  if (joint.type == JointType::distance)
    return a.give(on_a, normalized(on_b - on_a)) + b.give(on_b, normalized(on_b - on_a));
  if (joint.type != JointType::wheel) return 0;
  const Vec2d axis = normalized(widen(at_a.rotate(*joint.local_axis)));
  return a.give(on_b, axis) + b.give(on_b, axis);
}

}  // namespace

void convert_old_spring(JointDef& joint, const BodyDef& first, const BodyDef& second) {
  if (!(joint.frequency_hz > 0)) return;
  const double give = give_of(joint, first, second);
  if (!(give > 0)) return;
  const double omega = 2 * std::numbers::pi * std::exchange(joint.frequency_hz, 0);
  joint.stiffness = static_cast<float>(omega * omega / give);
  joint.damping = static_cast<float>(2 * std::exchange(joint.damping_ratio, 0) * omega / give);
}

}  // namespace tickscope
