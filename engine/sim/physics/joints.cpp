#include "engine/sim/physics/joints.h"

#include <fmt/core.h>

#include "engine/sim/physics/fixtures.h"
#include "tickscope/model/error.h"

namespace tickscope {
namespace {

void require(bool condition, const std::string& message) {
  if (!condition) throw InputError(message);
}

void check_gear(const JointDef& gear, const Layout& layout) {
  require(gear.joints.has_value(), R"(a gear needs "joints", the ids of the two that it couples)");
  require((*gear.joints)[0] != (*gear.joints)[1], "a gear must couple two different joints");
  for (const JointId id : *gear.joints) {
    const JointDef* coupled = layout.find(id);
    if (coupled == nullptr) throw InputError(fmt::format("there is no joint {} before this gear", id));
    require(coupled->type == JointType::revolute || coupled->type == JointType::prismatic,
            fmt::format("a gear couples revolute and prismatic joints, and joint {} is a {} joint", id,
                        name_of(coupled->type)));
    require(layout.find(coupled->bodies[1])->def->kind == BodyKind::dynamic,
            fmt::format("the second body of joint {} must be dynamic to be geared", id));
    // Box2D would read such a body's place in a solver island that it is not part of.
    for (const BodyId body : coupled->bodies)
      require(layout.find(body)->def->enabled, fmt::format("body {} must be enabled to be geared", body));
  }
  require(layout.find((*gear.joints)[0])->bodies[1] != layout.find((*gear.joints)[1])->bodies[1],
          "the two joints of a gear must move different bodies");
}

void check_ranges(const JointDef& joint) {
  for (const auto& [name, value] : {std::pair<const char*, float>{"stiffness", joint.stiffness},
                                    {"damping", joint.damping},
                                    {"frequency_hz", joint.frequency_hz},
                                    {"damping_ratio", joint.damping_ratio},
                                    {"max_motor_force", joint.max_motor_force},
                                    {"max_force", joint.max_force.value_or(0)},
                                    {"max_torque", joint.max_torque.value_or(0)},
                                    {"length", joint.length.value_or(0)},
                                    {"min_length", joint.min_length.value_or(0)},
                                    {"max_length", joint.max_length.value_or(0)}}) {
    require(value >= 0, fmt::format("{} must be 0 or more, not {}", name, value));
  }
  // The maximum forces and lengths are only bounds, and may be as large as a float.
  for (const auto& [name, value] : {std::pair<const char*, float>{"stiffness", joint.stiffness},
                                    {"damping", joint.damping},
                                    {"frequency_hz", joint.frequency_hz},
                                    {"damping_ratio", joint.damping_ratio},
                                    {"motor_speed", joint.motor_speed},
                                    {"ratio", joint.ratio},
                                    {"reference_angle", joint.reference_angle.value_or(0)},
                                    {"length", joint.length.value_or(0)},
                                    {"min_length", joint.min_length.value_or(0)}}) {
    check_size(value, name);
  }
  for (const float length : joint.lengths.value_or(std::array<float, 2>{})) check_size(length, "lengths");
  if (joint.limit) {
    check_size(std::max((*joint.limit)[0], 0.0F), "the lower limit");
    check_size(std::min((*joint.limit)[1], 0.0F), "the upper limit");
  }
  require(!joint.limit || (*joint.limit)[0] <= (*joint.limit)[1],
          "limit must be [lower, upper], with lower no more than upper");
  require(!joint.min_length || !joint.max_length || *joint.min_length <= *joint.max_length,
          "min_length is above max_length");
  require(joint.correction_factor >= 0 && joint.correction_factor <= 1,
          "correction_factor must be from 0 to 1");
  for (const auto& axis : {joint.axis, joint.local_axis})
    require(!axis || (length(*axis) > 1e-6F && length(*axis) < 1e9F), "an axis cannot be zero or huge");
  for (const auto& point : {joint.anchor, joint.target, joint.linear_offset})
    check_point(point.value_or(Vec2{}), "a point");
  for (const auto& pair : {joint.anchors, joint.local_anchors, joint.ground_anchors}) {
    for (const Vec2 point : pair.value_or(std::array<Vec2, 2>{})) check_point(point, "an anchor");
  }
}

/// Fills in one of Box2D's definitions, by the fields that it happens to have.
class JointMaker {
 public:
  JointMaker(b2World& world, const JointDef& joint, std::array<b2Body*, 2> bodies)
      : world_(&world), joint_(&joint), bodies_(bodies) {}

  template <class Def>
  Def common() const {
    const JointDef& joint = *joint_;
    Def def;
    def.bodyA = bodies_[0];
    def.bodyB = bodies_[1];
    def.collideConnected = joint.collide_connected.value_or(def.collideConnected);
    if constexpr (requires { def.localAnchorA; }) {
      def.localAnchorA = to_box2d((*joint.local_anchors)[0]);
      def.localAnchorB = to_box2d((*joint.local_anchors)[1]);
    }
    if constexpr (requires { def.localAxisA; }) {
      const Vec2 axis = *joint.local_axis;
      def.localAxisA = to_box2d(std::abs(length(axis) - 1) < 1e-5F ? axis : normalized(axis));
    }
    if constexpr (requires { def.referenceAngle; }) def.referenceAngle = *joint.reference_angle;
    if constexpr (requires { def.enableLimit; }) def.enableLimit = joint.limit_on();
    const std::array<float, 2> limit = joint.limit.value_or(std::array<float, 2>{});
    if constexpr (requires { def.lowerAngle; })
      std::tie(def.lowerAngle, def.upperAngle) = std::pair(limit[0], limit[1]);
    if constexpr (requires { def.lowerTranslation; })
      std::tie(def.lowerTranslation, def.upperTranslation) = std::pair(limit[0], limit[1]);
    if constexpr (requires { def.enableMotor; })
      std::tie(def.enableMotor, def.motorSpeed) = std::pair(joint.motor_on(), joint.motor_speed);
    if constexpr (requires { def.maxMotorTorque; }) def.maxMotorTorque = joint.max_motor_force;
    if constexpr (requires { def.maxMotorForce; }) def.maxMotorForce = joint.max_motor_force;
    if constexpr (requires { def.maxForce; }) def.maxForce = joint.max_force.value_or(def.maxForce);
    if constexpr (requires { def.maxTorque; }) def.maxTorque = joint.max_torque.value_or(def.maxTorque);
    if constexpr (requires { def.ratio; }) def.ratio = joint.ratio;
    if constexpr (requires { def.stiffness; }) {
      def.stiffness = joint.stiffness;
      def.damping = joint.damping;
      const auto convert = joint.type == JointType::weld ? b2AngularStiffness : b2LinearStiffness;
      if (joint.frequency_hz > 0)
        convert(def.stiffness, def.damping, joint.frequency_hz, joint.damping_ratio, def.bodyA, def.bodyB);
    }
    return def;
  }

  b2Joint* create(const b2JointDef& def) const { return world_->CreateJoint(&def); }

  b2Joint* distance() const {
    auto def = common<b2DistanceJointDef>();
    def.length = *joint_->length;
    // With no spring and no range it is a rod, as b2DistanceJointDef::Initialize makes it.
    const bool rod = def.stiffness == 0 && !joint_->min_length && !joint_->max_length;
    def.minLength = rod ? def.length : joint_->min_length.value_or(def.minLength);
    def.maxLength = rod ? def.length : joint_->max_length.value_or(def.maxLength);
    return create(def);
  }

  b2Joint* pulley() const {
    auto def = common<b2PulleyJointDef>();
    def.groundAnchorA = to_box2d((*joint_->ground_anchors)[0]);
    def.groundAnchorB = to_box2d((*joint_->ground_anchors)[1]);
    def.lengthA = (*joint_->lengths)[0];
    def.lengthB = (*joint_->lengths)[1];
    return create(def);
  }

  b2Joint* mouse() const {
    auto def = common<b2MouseJointDef>();
    def.target = bodies_[1]->GetWorldPoint(to_box2d((*joint_->local_anchors)[1]));
    auto* made = static_cast<b2MouseJoint*>(create(def));
    made->SetTarget(to_box2d(*joint_->target));
    return made;
  }

  b2Joint* motor() const {
    auto def = common<b2MotorJointDef>();
    def.linearOffset = to_box2d(*joint_->linear_offset);
    def.angularOffset = *joint_->reference_angle;
    def.correctionFactor = joint_->correction_factor;
    return create(def);
  }

 private:
  b2World* world_;
  const JointDef* joint_;
  std::array<b2Body*, 2> bodies_;
};

template <class Joint>
void drive(b2Joint& made, const JointDef& joint, void (Joint::*set_most)(float)) {
  auto& typed = static_cast<Joint&>(made);
  typed.EnableMotor(joint.motor_on());
  typed.SetMotorSpeed(joint.motor_speed);
  (typed.*set_most)(joint.max_motor_force);
}

}  // namespace

void check_joint(const JointDef& joint, const Layout& layout) {
  require(layout.find(joint.id) == nullptr, fmt::format("there is already a joint {}", joint.id));
  for (const BodyId id : joint.bodies)
    require(layout.find(id) != nullptr, fmt::format("there is no body {}", id));
  require(joint.bodies[0] != joint.bodies[1], fmt::format("it joins body {} to itself", joint.bodies[0]));
  const int anchor_forms = (joint.anchor ? 1 : 0) + (joint.anchors ? 1 : 0) + (joint.local_anchors ? 1 : 0);
  require(anchor_forms <= 1, "give only one of anchor, anchors and local_anchors");
  require(!joint.axis || !joint.local_axis, "give only one of axis and local_axis");
  require(joint.frequency_hz == 0 || (joint.stiffness == 0 && joint.damping == 0),
          "give a spring as frequency_hz or as stiffness, not both");
  check_ranges(joint);
  if (joint.type == JointType::gear) check_gear(joint, layout);
  if (joint.type == JointType::pulley) {
    require(joint.ground_anchors.has_value(), R"(a pulley needs "ground_anchors")");
    require(joint.ratio > b2_epsilon, "a pulley's ratio must be above 0");
  }
  if (joint.type == JointType::mouse)
    require(layout.find(joint.bodies[1])->def->kind == BodyKind::dynamic,
            "a mouse joint's second body must be dynamic");
}

b2Joint* create_joint(b2World& world, const JointDef& joint, std::array<b2Body*, 2> bodies,
                      std::array<b2Joint*, 2> coupled) {
  const JointMaker maker(world, joint, bodies);
  switch (joint.type) {
    case JointType::revolute: return maker.create(maker.common<b2RevoluteJointDef>());
    case JointType::prismatic: return maker.create(maker.common<b2PrismaticJointDef>());
    case JointType::wheel: return maker.create(maker.common<b2WheelJointDef>());
    case JointType::weld: return maker.create(maker.common<b2WeldJointDef>());
    case JointType::friction: return maker.create(maker.common<b2FrictionJointDef>());
    case JointType::distance: return maker.distance();
    case JointType::pulley: return maker.pulley();
    case JointType::mouse: return maker.mouse();
    case JointType::motor: return maker.motor();
    case JointType::gear: break;
  }
  auto def = maker.common<b2GearJointDef>();
  def.joint1 = coupled[0];
  def.joint2 = coupled[1];
  return maker.create(def);
}

void set_motor(b2Joint& made, const JointDef& joint) {
  if (joint.type == JointType::revolute) drive(made, joint, &b2RevoluteJoint::SetMaxMotorTorque);
  if (joint.type == JointType::prismatic) drive(made, joint, &b2PrismaticJoint::SetMaxMotorForce);
  if (joint.type == JointType::wheel) drive(made, joint, &b2WheelJoint::SetMaxMotorTorque);
}

}  // namespace tickscope
