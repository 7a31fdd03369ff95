#include "engine/format/json/scene_warnings.h"

#include <fmt/core.h>

#include <map>
#include <set>

namespace tickscope {
namespace {

std::string doubt_about(const BodyDef& body) {
  if (body.is_static() && (body.velocity != Vec2{} || body.spin != 0 || body.bullet))
    return R"(it is static, so it will not move; give it "kind": "dynamic")";
  const auto weighs = [](const Shape& shape) { return shape.has_area() && shape.density != 0; };
  if (body.kind == BodyKind::dynamic && !body.mass && std::ranges::none_of(body.shapes, weighs))
    return R"(it has no mass, so neither gravity nor a push will move it; give it a "density" or a "mass")";
  return "";
}

/// A setting that the joint's type does not read, or null.
const char* unread_setting(const JointDef& joint) {
  using enum JointType;
  const auto is = [&](auto... types) { return ((joint.type == types) || ...); };
  const bool sprung = is(wheel, weld, distance, mouse);
  for (const auto& [key, given, used] : {
           std::tuple{"limit", joint.limit.has_value(), joint.can_drive()},
           {"motor_speed", joint.motor_speed != 0, joint.can_drive()},
           {"max_motor_force", joint.max_motor_force != 0, joint.can_drive()},
           {"frequency_hz", joint.frequency_hz != 0, sprung},
           {"stiffness", joint.stiffness != 0, sprung},
           {"axis", joint.axis || joint.local_axis, is(prismatic, wheel)},
           {"length", joint.length.has_value(), is(distance)},
           {"min_length", joint.min_length.has_value(), is(distance)},
           {"max_length", joint.max_length.has_value(), is(distance)},
           {"ratio", joint.ratio != 1, is(pulley, gear)},
           {"target", joint.target.has_value(), is(mouse)},
           {"linear_offset", joint.linear_offset.has_value(), is(motor)},
           {"max_force", joint.max_force.has_value(), is(mouse, friction, motor)},
           {"max_torque", joint.max_torque.has_value(), is(friction, motor)},
       }) {
    if (given && !used) return key;
  }
  return nullptr;
}

std::string doubt_about(const JointDef& joint, const std::map<JointId, BodyId>& second_bodies) {
  if (const char* key = unread_setting(joint))
    return fmt::format(R"("{}" has no effect on a {} joint)", key, name_of(joint.type));
  if (joint.length && (*joint.length > joint.max_length.value_or(*joint.length) ||
                       *joint.length < joint.min_length.value_or(0)))
    return R"(its "length" lies outside its range, so it will never reach it)";
  if (joint.type != JointType::gear || !joint.joints) return "";
  if (joint.ratio == 0) return "a gear with a ratio of 0 only locks its first joint";
  for (const JointId id : *joint.joints) {
    if (const auto body = second_bodies.find(id); body != second_bodies.end() && !joint.touches(body->second))
      return R"(a gear acts on the second bodies of its two joints, which are not the "bodies" given)";
  }
  return "";
}

}  // namespace

Warnings warnings_about(const Scene& scene) {
  Warnings warnings;
  std::set<std::string> said;
  const auto say = [&](const char* list, std::size_t index, const std::string& doubt) {
    if (!doubt.empty() && said.insert(doubt).second)
      warnings.push_back(fmt::format("{}[{}]: {}", list, index, doubt));
  };
  std::set<BodyId> unmoved;
  for (std::size_t i = 0; i < scene.bodies.size(); ++i) {
    say("bodies", i, doubt_about(scene.bodies[i]));
    if (scene.bodies[i].kind != BodyKind::dynamic) unmoved.insert(scene.bodies[i].id);
  }
  std::map<JointId, BodyId> second_bodies;
  for (std::size_t i = 0; i < scene.joints.size(); ++i) {
    say("joints", i, doubt_about(scene.joints[i], second_bodies));
    const auto [a, b] = scene.joints[i].bodies;
    if (a != b && unmoved.contains(a) && unmoved.contains(b))
      say("joints", i, R"(neither of its bodies has "kind": "dynamic", so it has no effect)");
    second_bodies[scene.joints[i].id] = b;
  }
  return warnings;
}

}  // namespace tickscope
