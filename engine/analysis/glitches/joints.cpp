// Joints that do not hold.
#include <fmt/core.h>

#include "engine/analysis/glitches/detectors.h"

namespace tickscope::glitches {
namespace {

/// A hard knock opens any joint for a tick or two.
constexpr double least_seconds = 0.05;
/// How long a joint that is made with its ends apart has to close.
constexpr double closing_seconds = 1;

double outside(double value, double low, double high) { return std::max({low - value, value - high, 0.0}); }

/// How far the two anchors, in the recording's units, are from any place that the joint allows.
double error_of(const JointDef& joint, Vec2d a, Vec2d b, const Placement& first) {
  switch (joint.type) {
    case JointType::revolute:
    case JointType::weld: return length(b - a);
    case JointType::prismatic:
    case JointType::wheel: {
      if (!joint.local_axis) return 0;
      const Vec2d axis = first.rotate(normalized(widen(*joint.local_axis)));
      const std::array<float, 2> limit = joint.limit.value_or(std::array<float, 2>{});
      const double past = joint.limit_on() ? outside(dot(axis, b - a), limit[0], limit[1]) : 0;
      return length(Vec2d{past, cross(axis, b - a)});
    }
    case JointType::distance: {
      const bool rod =
          joint.stiffness == 0 && joint.frequency_hz == 0 && !joint.min_length && !joint.max_length;
      if (rod) return joint.length ? std::abs(length(b - a) - *joint.length) : 0;
      return outside(length(b - a), joint.min_length.value_or(0), joint.max_length.value_or(INFINITY));
    }
    case JointType::pulley: {
      if (!joint.ground_anchors || !joint.lengths) return 0;
      return std::abs(length(a - widen((*joint.ground_anchors)[0])) - (*joint.lengths)[0] +
                      joint.ratio * (length(b - widen((*joint.ground_anchors)[1])) - (*joint.lengths)[1]));
    }
    default: return 0;
  }
}

}  // namespace

void JointStretch::look(Step& step, GlitchList& findings) {
  const Layout& layout = *step.frame.layout;
  if (strains_.size() > layout.joints.size())
    std::erase_if(strains_, [&](const auto& strain) { return layout.find(strain.first) == nullptr; });
  if (layout.joints.empty()) return;
  std::vector<const Body*> heaviest(step.bodies.size());
  for (const Body& body : step.bodies) {
    const Body*& load = heaviest[body.assembly];
    if (load == nullptr || body.solid->mass > load->solid->mass) load = &body;
  }
  for (const JointRef& joint : layout.joints) {
    if (!joint->local_anchors || layout.find(joint->bodies[0]) == nullptr ||
        layout.find(joint->bodies[1]) == nullptr)
      continue;
    const Body& a = step.bodies[layout.body_slot(joint->bodies[0])];
    const Body& b = step.bodies[layout.body_slot(joint->bodies[1])];
    const Body& moving = a.dynamic() ? a : b;
    if (!moving.dynamic() || !a.def().enabled || !b.def().enabled || !a.to.finite || !b.to.finite) continue;
    const double units = step.units_per_meter;
    const Vec2d on_a = a.to.place.to_world(widen((*joint->local_anchors)[0]) / units);
    const Vec2d on_b = b.to.place.to_world(widen((*joint->local_anchors)[1]) / units);
    const double error = error_of(*joint, on_a * units, on_b * units, a.to.place) / units;
    Island& island = step.islands[moving.island];
    island.powered |= error > touching_gap;

    Strain& strain = strains_.try_emplace(joint->id, Strain{step.frame.tick}).first->second;
    if (a.age == 0 || b.age == 0) strain.was_whole = false;
    if (std::max(a.jumped, b.jumped) > step.before) strain = {step.frame.tick};
    const bool whole = !(error > step.limits.stretch_distance);
    strain.was_whole |= whole;
    if (whole || island.handled ||
        (!strain.was_whole && step.seconds_since(strain.first_seen) < closing_seconds)) {
      strain.since.reset();
      continue;
    }
    if (!strain.since) strain.since = step.frame.tick;
    if (step.seconds_since(*strain.since) < least_seconds) continue;
    const Body& load = *heaviest[moving.assembly];
    findings.add(step, {GlitchKind::joint_stretch,
                        key_of(step.bodies[moving.assembly]),
                        *strain.since,
                        {load.id, a.id, b.id},
                        error,
                        (on_a + on_b) / 2.0,
                        fmt::format("the {} joint between {} and {} came {} apart, with {} as the heaviest "
                                    "load; bring the masses closer, add iterations, or add a rope",
                                    name_of(joint->type), step.label(a), step.label(b), step.distance(error),
                                    step.label(load))});
  }
}

}  // namespace tickscope::glitches
