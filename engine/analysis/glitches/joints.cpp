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

bool is_rod(const JointDef& joint, const Body& a, const Body& b) {
  if (joint.stiffness == 0 && joint.frequency_hz == 0) return !joint.min_length && !joint.max_length;
  const auto inverse = [](const Body& body) { return body.solid->mass > 0 ? 1 / body.solid->mass : 0; };
  const double hz = std::sqrt(joint.stiffness * (inverse(a) + inverse(b))) / (2 * std::numbers::pi);
  return std::max<double>(hz, joint.frequency_hz) >= rigid_hz;
}

/// How far the two anchors, in the recording's units, are from any place that the joint allows.
double error_of(const JointDef& joint, Vec2d a, Vec2d b, const Placement& first, bool rod) {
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

/// It is the end of a sentence.
Story story_of_strain(const Step& step, const Body* load, const Body& light, const Island& island) {
  const char* usual = step.advice().for_joints;
  if (load == nullptr || light.solid->mass == 0)
    return {fmt::format(", with no load but a group of {} bodies that are little heavier", island.members),
            fmt::format("{}, or slow what pulls on it", usual)};
  return {" under the load of " + step.load(*load, light),
          load->assembly == light.assembly ? fmt::format("bring the masses closer, {}, or add a rope", usual)
                                           : fmt::format("bring the masses closer, or {}", usual)};
}

}  // namespace

bool is_checked(const Step& step, const JointDef& joint) {
  const Body* a = step.find(joint.bodies[0]);
  const Body* b = step.find(joint.bodies[1]);
  if (a == nullptr || b == nullptr || !joint.local_anchors) return false;
  switch (joint.type) {
    case JointType::distance: return joint.max_length || is_rod(joint, *a, *b);
    case JointType::gear:
    case JointType::mouse:
    case JointType::friction:
    case JointType::motor: return false;
    default: return true;
  }
}

void JointStretch::look(Step& step, Episodes& episodes) {
  const Layout& layout = *step.frame.layout;
  if (strains_.size() > layout.joints.size())
    std::erase_if(strains_, [&](const auto& strain) { return layout.find(strain.first) == nullptr; });
  if (layout.joints.empty()) return;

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
    const double error =
        error_of(*joint, on_a * units, on_b * units, a.to.place, is_rod(*joint, a, b)) / units;
    Island& island = step.islands[moving.island];
    island.powered |= error > touching_gap;

    const auto [known, fresh] = strains_.try_emplace(joint->id, Strain{step.frame.tick});
    Strain& strain = known->second;
    if (fresh && error > step.limits.stretch_distance)
      step.bodies[layout.body_slot(moving.id)].memory.energy.misfit = error;
    if (a.age == 0 || b.age == 0) strain.was_whole = false;
    if (std::max(a.jumped, b.jumped) > step.before) strain = {step.frame.tick};
    const Body* load = strain.load && error > touching_gap ? step.find(*strain.load) : nullptr;
    if (load == nullptr || step.bodies[island.heaviest].solid->mass > load->solid->mass)
      load = &step.bodies[island.heaviest];
    strain.load = load->id;
    const bool whole = !(error > step.limits.stretch_distance);
    strain.was_whole |= whole;
    if (whole || island.handled ||
        (!strain.was_whole && step.seconds_since(strain.first_seen) < closing_seconds)) {
      strain.since.reset();
      continue;
    }
    if (!strain.since) strain.since = step.frame.tick;
    if (step.seconds_since(*strain.since) < least_seconds) continue;
    const Body& light = *lighter_of(a, b);
    const bool outweighs = load->solid->mass > 2 * light.solid->mass;
    episodes.add(step, {GlitchKind::joint_stretch,
                        key_of(step.bodies[moving.assembly]),
                        *strain.since,
                        {outweighs ? load->id : light.id, a.id, b.id},
                        error,
                        (on_a + on_b) / 2.0,
                        [&] {
                          Story story = strain.was_whole
                                            ? story_of_strain(step, outweighs ? load : nullptr, light, island)
                                            : Story{", and never closed",
                                                    "make it with its anchors together, and leave it room"};
                          story.what = fmt::format("the {} joint between {} and {} {} {} apart{}",
                                                   name_of(joint->type), step.label(a), step.label(b),
                                                   strain.was_whole ? "came" : "was", step.distance(error),
                                                   story.what);
                          return story;
                        }});
  }
}

}  // namespace tickscope::glitches
