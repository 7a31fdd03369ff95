// A joint between two bodies. One struct serves every type; docs/reference/scene-format.md says which fields
// each reads.
#pragma once

#include "tickscope/model/body.h"

namespace tickscope {

enum class JointType : std::uint8_t {
  revolute,
  prismatic,
  distance,
  pulley,
  mouse,
  gear,
  wheel,
  weld,
  friction,
  motor
};
constexpr auto names_of(JointType) {
  return std::array{"revolute", "prismatic", "distance", "pulley",   "mouse",
                    "gear",     "wheel",     "weld",     "friction", "motor"};
}

/// A field that is unset takes its value from the bodies' poses when the joint is made.
struct JointDef {
  JointId id{};
  JointType type = JointType::revolute;
  std::string name{};
  std::array<BodyId, 2> bodies{};
  std::optional<bool> collide_connected{};  ///< Unset is Box2D's own: true only for a pulley.

  std::optional<Vec2> anchor{};                  ///< One world point for both bodies.
  std::optional<std::array<Vec2, 2>> anchors{};  ///< A world point for each.
  std::optional<std::array<Vec2, 2>> local_anchors{};
  std::optional<Vec2> axis{};
  std::optional<Vec2> local_axis{};
  std::optional<float> reference_angle{};

  std::optional<std::array<float, 2>> limit{};
  std::optional<bool> enable_limit{};  ///< Unset means on if there is a limit.
  float motor_speed = 0;
  float max_motor_force = 0;           ///< A torque, for a joint that turns.
  std::optional<bool> enable_motor{};  ///< Unset means on if the motor has any force.

  float stiffness = 0;
  float damping = 0;
  float frequency_hz = 0;  ///< With `damping_ratio`, the other way to give a spring.
  float damping_ratio = 0;

  std::optional<float> length{};
  std::optional<float> min_length{};
  std::optional<float> max_length{};
  std::optional<std::array<Vec2, 2>> ground_anchors{};
  std::optional<std::array<float, 2>> lengths{};
  float ratio = 1;
  std::optional<std::array<JointId, 2>> joints{};  ///< What a gear couples.
  std::optional<Vec2> target{};
  std::optional<Vec2> linear_offset{};
  std::optional<float> max_force{};
  std::optional<float> max_torque{};
  float correction_factor = 0.3F;
  Extra extra{};

  bool operator==(const JointDef&) const = default;
  bool can_drive() const {
    return type == JointType::revolute || type == JointType::prismatic || type == JointType::wheel;
  }
  bool limit_on() const { return enable_limit.value_or(limit.has_value()); }
  bool motor_on() const { return enable_motor.value_or(max_motor_force > 0); }
  bool touches(BodyId body) const { return bodies[0] == body || bodies[1] == body; }
};

using JointRef = std::shared_ptr<const JointDef>;

/// Fills in the local anchors, and whatever else the type needs, from where the bodies stand.
JointDef resolve_joint(JointDef joint, const Pose& first, const Pose& second);

}  // namespace tickscope
