// Scenes and measures that the physics tests share.
#pragma once

#include "engine/format/scene/scene_file.h"
#include "engine/sim/physics/world.h"
#include "tests/support/files.h"

namespace tickscope::test {

inline Scene scene_at(const std::filesystem::path& path) {
  Warnings warnings;
  return read_scene(File::open(path), warnings);
}

inline void run(Box2dWorld& world, int ticks) {
  for (int i = 0; i < ticks; ++i) world.step();
}

inline Vec2 position(const Box2dWorld& world, std::uint32_t id) {
  return world.state(BodyId{id}).pose.position;
}

inline std::vector<BodyState> states(const Box2dWorld& world) {
  std::vector<BodyState> all;
  world.read_states(all);
  return all;
}

/// How far the joint's anchors are from where it should hold them. It is 0 for a joint that holds nothing
/// firmly.
inline float joint_error(const Box2dWorld& world, const JointDef& joint) {
  const Transform a(world.state(joint.bodies[0]).pose);
  const Transform b(world.state(joint.bodies[1]).pose);
  const Vec2 apart = b.to_world((*joint.local_anchors)[1]) - a.to_world((*joint.local_anchors)[0]);
  switch (joint.type) {
    case JointType::revolute:
    case JointType::weld: return length(apart);
    case JointType::prismatic:
    case JointType::wheel: return std::abs(cross(apart, normalized(a.rotate(*joint.local_axis))));
    case JointType::distance:
      if (joint.max_length) return std::max(0.0F, length(apart) - *joint.max_length);
      return joint.frequency_hz > 0 || joint.stiffness > 0 ? 0 : std::abs(length(apart) - *joint.length);
    default: return 0;
  }
}

inline float worst_joint_error(const Box2dWorld& world) {
  float worst = 0;
  for (const JointRef& joint : world.layout()->joints) worst = std::max(worst, joint_error(world, *joint));
  return worst;
}

}  // namespace tickscope::test
