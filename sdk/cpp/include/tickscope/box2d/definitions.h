// Box2D 2.4.1's bodies, fixtures and joints as Tickscope's plain values. Nothing here is public.
#pragma once

#include <box2d/box2d.h>

#include <bit>

#include "tickscope/model/joint.h"

namespace tickscope::box2d_detail {

inline Vec2 plain(const b2Vec2& v) { return {v.x, v.y}; }

inline std::vector<Vec2> plain(const b2Vec2* points, int count) {
  std::vector<Vec2> all(static_cast<std::size_t>(count));
  std::transform(points, points + count, all.begin(), [](const b2Vec2& point) { return plain(point); });
  return all;
}

inline void read_geometry(const b2Shape& source, Shape& shape) {
  if (source.m_type == b2Shape::e_circle) {
    shape.kind = ShapeKind::circle;
    shape.radius = source.m_radius;
    shape.center = plain(static_cast<const b2CircleShape&>(source).m_p);
    return;
  }
  if (source.m_radius != b2_polygonRadius) shape.skin = source.m_radius;
  if (source.m_type == b2Shape::e_polygon) {
    const auto& polygon = static_cast<const b2PolygonShape&>(source);
    shape.kind = ShapeKind::polygon;
    shape.points = plain(polygon.m_vertices, polygon.m_count);
  } else if (source.m_type == b2Shape::e_edge) {
    const auto& edge = static_cast<const b2EdgeShape&>(source);
    shape.kind = ShapeKind::edge;
    shape.points = {plain(edge.m_vertex1), plain(edge.m_vertex2)};
    shape.one_sided = edge.m_oneSided;
    if (edge.m_oneSided) shape.ghosts = {plain(edge.m_vertex0), plain(edge.m_vertex3)};
  } else {
    const auto& chain = static_cast<const b2ChainShape&>(source);
    shape.kind = ShapeKind::chain;
    shape.loop = chain.m_count > 3 && chain.m_vertices[0] == chain.m_vertices[chain.m_count - 1];
    shape.points = plain(chain.m_vertices, chain.m_count - (shape.loop ? 1 : 0));
    if (!shape.loop) shape.ghosts = {plain(chain.m_prevVertex), plain(chain.m_nextVertex)};
  }
}

inline Shape shape_of(const b2Fixture& fixture) {
  Shape shape;
  read_geometry(*fixture.GetShape(), shape);
  shape.density = fixture.GetDensity();
  shape.friction = fixture.GetFriction();
  shape.restitution = fixture.GetRestitution();
  shape.restitution_threshold = fixture.GetRestitutionThreshold();
  shape.sensor = fixture.IsSensor();
  shape.filter.category = fixture.GetFilterData().categoryBits;
  shape.filter.mask = fixture.GetFilterData().maskBits;
  shape.filter.group = fixture.GetFilterData().groupIndex;
  return shape;
}

/// All but the id, the names, the pose and the shapes.
inline void read_settings(const b2Body& body, BodyDef& def) {
  def.kind = body.GetType() == b2_staticBody      ? BodyKind::fixed
             : body.GetType() == b2_kinematicBody ? BodyKind::kinematic
                                                  : BodyKind::dynamic;
  def.linear_damping = body.GetLinearDamping();
  def.angular_damping = body.GetAngularDamping();
  def.gravity_scale = body.GetGravityScale();
  def.fixed_rotation = body.IsFixedRotation();
  def.bullet = body.IsBullet();
  def.allow_sleep = body.IsSleepingAllowed();
  def.enabled = body.IsEnabled();
  def.mass.reset();
  if (def.kind != BodyKind::dynamic) return;
  def.mass = Mass{body.GetMass(), plain(body.GetLocalCenter()), body.GetInertia(), {}};
}

/// Sums up all that the functions above read, so that an unchanged body costs no copy and no comparison.
class Fingerprint {
 public:
  explicit Fingerprint(const b2Body& body) {
    add(body.GetLinearDamping(), body.GetAngularDamping());
    add(body.GetGravityScale(), body.GetMass());
    add(body.GetLocalCenter().x, body.GetLocalCenter().y);
    add(body.GetInertia(), 0);
    add(static_cast<std::uint64_t>(body.GetType()) << 4 | (body.IsFixedRotation() ? 1U : 0U) |
        (body.IsBullet() ? 2U : 0U) | (body.IsSleepingAllowed() ? 4U : 0U) | (body.IsEnabled() ? 8U : 0U));
    for (const b2Fixture* fixture = body.GetFixtureList(); fixture != nullptr; fixture = fixture->GetNext()) {
      const b2Filter& filter = fixture->GetFilterData();
      add(fixture->GetDensity(), fixture->GetFriction());
      add(fixture->GetRestitution(), fixture->GetRestitutionThreshold());
      add(std::uint64_t{filter.categoryBits} << 48 | std::uint64_t{filter.maskBits} << 32 |
          std::uint64_t{static_cast<std::uint16_t>(filter.groupIndex)} << 16 |
          (fixture->IsSensor() ? 1U : 0U));
      add(*fixture->GetShape());
    }
  }
  std::uint64_t value() const { return value_; }

 private:
  void add(std::uint64_t word) { value_ = std::rotl((value_ ^ word) * 0x9e3779b97f4a7c15, 29); }
  void add(float a, float b) {
    add(std::uint64_t{std::bit_cast<std::uint32_t>(a)} << 32 | std::bit_cast<std::uint32_t>(b));
  }
  void add(const b2Vec2* points, int count) {
    for (int i = 0; i < count; ++i) add(points[i].x, points[i].y);
  }
  void add(const b2Shape& shape) {
    add(shape.m_radius, static_cast<float>(shape.m_type));
    if (shape.m_type == b2Shape::e_circle) {
      add(&static_cast<const b2CircleShape&>(shape).m_p, 1);
    } else if (shape.m_type == b2Shape::e_polygon) {
      const auto& polygon = static_cast<const b2PolygonShape&>(shape);
      add(polygon.m_vertices, polygon.m_count);
    } else if (shape.m_type == b2Shape::e_edge) {
      const auto& edge = static_cast<const b2EdgeShape&>(shape);
      const std::array points{edge.m_vertex1, edge.m_vertex2, edge.m_vertex0, edge.m_vertex3};
      add(points.data(), edge.m_oneSided ? 4 : 2);
    } else {
      const auto& chain = static_cast<const b2ChainShape&>(shape);
      add(chain.m_vertices, chain.m_count);
      add(std::array{chain.m_prevVertex, chain.m_nextVertex}.data(), 2);
    }
  }

  std::uint64_t value_ = 1;
};

/// Takes whichever settings this type of joint has.
template <class Joint>
void read_joint(const b2Joint& source, JointType type, JointDef& def) {
  const auto& joint = static_cast<const Joint&>(source);
  def.type = type;
  if constexpr (requires { joint.GetLocalAnchorA(); })
    def.local_anchors = {plain(joint.GetLocalAnchorA()), plain(joint.GetLocalAnchorB())};
  if constexpr (requires { joint.GetLocalAxisA(); }) def.local_axis = plain(joint.GetLocalAxisA());
  if constexpr (requires { joint.GetReferenceAngle(); }) def.reference_angle = joint.GetReferenceAngle();
  if constexpr (requires { joint.IsLimitEnabled(); }) {
    if (joint.IsLimitEnabled()) def.limit = {joint.GetLowerLimit(), joint.GetUpperLimit()};
    def.enable_motor = joint.IsMotorEnabled();
    def.motor_speed = joint.GetMotorSpeed();
  }
  if constexpr (requires { joint.GetMaxMotorTorque(); }) def.max_motor_force = joint.GetMaxMotorTorque();
  if constexpr (requires { joint.GetMaxMotorForce(); }) def.max_motor_force = joint.GetMaxMotorForce();
  if constexpr (requires { joint.GetStiffness(); }) {
    def.stiffness = joint.GetStiffness();
    def.damping = joint.GetDamping();
  }
  if constexpr (requires { joint.GetLength(); }) {
    def.length = joint.GetLength();
    def.min_length = joint.GetMinLength();
    def.max_length = joint.GetMaxLength();
  }
  if constexpr (requires { joint.GetGroundAnchorA(); }) {
    def.ground_anchors = {plain(joint.GetGroundAnchorA()), plain(joint.GetGroundAnchorB())};
    def.lengths = {joint.GetLengthA(), joint.GetLengthB()};
  }
  if constexpr (requires { joint.GetRatio(); }) def.ratio = joint.GetRatio();
  if constexpr (requires { joint.GetTarget(); }) def.target = plain(joint.GetTarget());
  if constexpr (requires { joint.GetMaxForce(); }) def.max_force = joint.GetMaxForce();
  if constexpr (requires { joint.GetMaxTorque(); }) def.max_torque = joint.GetMaxTorque();
  if constexpr (requires { joint.GetLinearOffset(); }) {
    def.linear_offset = plain(joint.GetLinearOffset());
    def.reference_angle = joint.GetAngularOffset();
    def.correction_factor = joint.GetCorrectionFactor();
  }
}

/// All but the ids. Box2D hides the local anchors of some types; those are left unset.
inline JointDef settings_of(const b2Joint& joint) {
  JointDef def;
  def.collide_connected = joint.GetCollideConnected();
  switch (joint.GetType()) {
    case e_revoluteJoint: read_joint<b2RevoluteJoint>(joint, JointType::revolute, def); break;
    case e_prismaticJoint: read_joint<b2PrismaticJoint>(joint, JointType::prismatic, def); break;
    case e_distanceJoint: read_joint<b2DistanceJoint>(joint, JointType::distance, def); break;
    case e_pulleyJoint: read_joint<b2PulleyJoint>(joint, JointType::pulley, def); break;
    case e_mouseJoint: read_joint<b2MouseJoint>(joint, JointType::mouse, def); break;
    case e_gearJoint: read_joint<b2GearJoint>(joint, JointType::gear, def); break;
    case e_wheelJoint: read_joint<b2WheelJoint>(joint, JointType::wheel, def); break;
    case e_weldJoint: read_joint<b2WeldJoint>(joint, JointType::weld, def); break;
    case e_frictionJoint: read_joint<b2FrictionJoint>(joint, JointType::friction, def); break;
    case e_motorJoint: read_joint<b2MotorJoint>(joint, JointType::motor, def); break;
    default: break;
  }
  return def;
}

}  // namespace tickscope::box2d_detail
