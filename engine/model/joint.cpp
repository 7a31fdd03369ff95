#include "tickscope/model/joint.h"

namespace tickscope {

JointDef resolve_joint(JointDef joint, const Pose& first, const Pose& second) {
  const Transform a(first);
  const Transform b(second);
  const JointType type = joint.type;

  std::array<Vec2, 2> world{second.position, second.position};
  if (type == JointType::distance || type == JointType::pulley || type == JointType::gear ||
      type == JointType::motor) {
    world[0] = first.position;
  }
  if (type == JointType::mouse && joint.target) world = {*joint.target, *joint.target};
  if (joint.anchor) world = {*joint.anchor, *joint.anchor};
  if (joint.anchors) world = *joint.anchors;
  if (joint.local_anchors) {
    world = {a.to_world((*joint.local_anchors)[0]), b.to_world((*joint.local_anchors)[1])};
  } else {
    joint.local_anchors = {a.to_local(world[0]), b.to_local(world[1])};
  }

  const bool slides = type == JointType::prismatic || type == JointType::wheel;
  if (slides && !joint.local_axis) joint.local_axis = joint.axis ? a.unrotate(*joint.axis) : Vec2{1, 0};
  const bool holds_angle = type == JointType::revolute || type == JointType::prismatic ||
                           type == JointType::weld || type == JointType::motor;
  if (holds_angle && !joint.reference_angle) joint.reference_angle = second.angle - first.angle;
  if (type == JointType::distance && !joint.length) joint.length = length(world[1] - world[0]);
  if (type == JointType::motor && !joint.linear_offset) joint.linear_offset = a.to_local(second.position);
  if (type == JointType::mouse && !joint.target) joint.target = world[1];
  if (type == JointType::pulley && joint.ground_anchors && !joint.lengths) {
    joint.lengths = {length(world[0] - (*joint.ground_anchors)[0]),
                     length(world[1] - (*joint.ground_anchors)[1])};
  }
  return joint;
}

}  // namespace tickscope
