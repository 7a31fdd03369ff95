#include <fmt/core.h>

#include "engine/model/outline.h"
#include "engine/model/welding.h"
#include "engine/sim/physics/plain_shapes.h"
#include "engine/sim/standalone/source.h"

namespace tickscope::standalone {
namespace {

/// Assignments to the fields of one Box2D definition.
struct Fields {
  std::string name;
  std::string text;

  void put(std::string_view field, const std::string& value) {
    text += fmt::format("{}.{} = {};\n", name, field, value);
  }
  template <class T>
  void set(std::string_view field, T value) {
    if constexpr (std::is_integral_v<T>) {
      put(field, fmt::format("{}", value));
    } else {
      put(field, literal(value));
    }
  }
  template <class T>
  void set_unless(std::string_view field, T value, T usual = {}) {
    if (value != usual) set(field, value);
  }
  void set_if(std::string_view field, std::optional<float> value) {
    if (value) set(field, *value);
  }
};

std::string list_of(const std::vector<Vec2>& points) {
  std::string text;
  for (const Vec2 point : points) text.append(text.empty() ? "" : ", ").append(literal(point));
  return "{" + text + "}";
}

/// An expression for each Box2D shape that an edge or a chain becomes.
std::vector<std::string> lines_of(const Shape& shape) {
  std::vector<Vec2> points = Outline(shape).corners();
  if (shape.loop && points.size() > 3 && points.front() == points.back()) points.pop_back();
  std::array ghosts{points[0] * 2.0F - points[1], points.back() * 2.0F - points[points.size() - 2]};
  const Transform placement({shape.center, shape.angle});
  if (shape.ghosts) ghosts = {placement.to_world((*shape.ghosts)[0]), placement.to_world((*shape.ghosts)[1])};
  if (shape.kind == ShapeKind::edge) {
    return {fmt::format("make_edge({}, {}, {}, {}, {})", literal(ghosts[0]), literal(points[0]),
                        literal(points[1]), literal(ghosts[1]), shape.is_one_sided())};
  }
  std::vector<std::string> made;
  for (int side = 0; side < (shape.is_one_sided() ? 1 : 2); ++side) {
    made.push_back(shape.loop ? fmt::format("make_loop({})", list_of(points))
                              : fmt::format("make_chain({}, {}, {})", list_of(points), literal(ghosts[0]),
                                            literal(ghosts[1])));
    std::ranges::reverse(points);
    std::swap(ghosts[0], ghosts[1]);
  }
  return made;
}

std::vector<std::string> fixtures_of(const Shape& shape) {
  if (!shape.has_area()) return lines_of(shape);
  if (shape.kind == ShapeKind::circle)
    return {fmt::format("make_circle({}, {})", literal(shape.radius), literal(shape.center))};
  if (shape.kind == ShapeKind::box) {
    return {fmt::format("make_box({}, {}, {}, {})", literal(shape.size.x / 2), literal(shape.size.y / 2),
                        literal(shape.center), literal(shape.angle))};
  }
  std::vector<std::string> made;
  for (const std::vector<Vec2>& piece : fixture_pieces(Outline(shape).corners()))
    made.push_back(fmt::format("make_polygon({})", list_of(piece)));
  return made;
}

std::string block(std::string_view title, const std::string& body) {
  return fmt::format("{{{}{}\n{}}}\n", title.empty() ? "" : "  // ", comment(title), body);
}

void set_drive(Fields& def, const JointDef& joint) {
  const bool turns = joint.type == JointType::revolute;
  const std::array<float, 2> limit = joint.limit.value_or(std::array<float, 2>{});
  if (!turns) {
    const Vec2 axis = *joint.local_axis;
    def.set("localAxisA", std::abs(length(axis) - 1) < 1e-5F ? axis : normalized(axis));
  }
  def.set_unless("enableLimit", joint.limit_on());
  def.set_unless(turns ? "lowerAngle" : "lowerTranslation", limit[0]);
  def.set_unless(turns ? "upperAngle" : "upperTranslation", limit[1]);
  def.set_unless("enableMotor", joint.motor_on());
  def.set_unless("motorSpeed", joint.motor_speed);
  def.set_unless(joint.type == JointType::prismatic ? "maxMotorForce" : "maxMotorTorque",
                 joint.max_motor_force);
}

void set_spring(Fields& def, const JointDef& joint) {
  def.set_unless("stiffness", joint.stiffness);
  def.set_unless("damping", joint.damping);
  if (joint.frequency_hz <= 0) return;
  def.text += fmt::format("b2{}Stiffness(def.stiffness, def.damping, {}, {}, def.bodyA, def.bodyB);\n",
                          joint.type == JointType::weld ? "Angular" : "Linear", literal(joint.frequency_hz),
                          literal(joint.damping_ratio));
}

}  // namespace

std::string literal(float value) {
  if (!std::isfinite(value)) return std::isnan(value) ? "NAN" : value > 0 ? "INFINITY" : "-INFINITY";
  const std::string digits = fmt::format("{}", value);
  return digits + (digits.find_first_of(".e") == std::string::npos ? ".0f" : "f");
}

std::string literal(Vec2 value) { return fmt::format("{{{}, {}}}", literal(value.x), literal(value.y)); }

std::string comment(std::string_view text) {
  std::string safe(text);
  // A backslash, or the trigraph for one, would carry the comment on to the next line.
  std::ranges::replace_if(safe, [](char c) { return c < ' ' || c > '~' || c == '\\' || c == '?'; }, '_');
  return safe;
}

std::string shapes_source(const BodyDef& given) {
  const BodyDef def = with_plain_shapes(given).value_or(given);
  std::string text;
  for (const Shape& shape : def.shapes) {
    Fields fixture{"fixture", "b2FixtureDef fixture;\n"};
    fixture.set_unless("density", def.mass ? 0 : shape.density);
    fixture.set_unless("friction", shape.friction, 0.2F);
    fixture.set_unless("restitution", shape.restitution);
    fixture.set_unless("restitutionThreshold", shape.restitution_threshold, 1.0F);
    fixture.set_unless("isSensor", shape.sensor);
    fixture.set_unless("filter.categoryBits", shape.filter.category, 1U);
    fixture.set_unless("filter.maskBits", shape.filter.mask & 0xFFFFU, 0xFFFFU);
    fixture.set_unless("filter.groupIndex", shape.filter.group);
    const std::string skin = shape.skin && shape.kind != ShapeKind::circle ? ", " + literal(*shape.skin) : "";
    for (const std::string& made : fixtures_of(shape))
      fixture.text += fmt::format("attach(b, fixture, {}{});\n", made, skin);
    text += block(shape.name, fixture.text);
  }
  text += "b->ResetMassData();\n";
  if (def.mass) {
    text += fmt::format("const b2MassData mass{{{}, {}, {}}};\nb->SetMassData(&mass);\n",
                        literal(def.mass->mass), literal(def.mass->center), literal(def.mass->inertia));
  }
  return text;
}

std::string body_source(const BodyDef& def) {
  Fields made{"def", "b2BodyDef def;\n"};
  made.put("type", fmt::format("b2_{}Body", name_of(def.kind)));
  made.set("position", def.position);
  made.set_unless("angle", def.angle);
  made.set_unless("linearDamping", def.linear_damping);
  made.set_unless("angularDamping", def.angular_damping);
  made.set_unless("gravityScale", def.gravity_scale, 1.0F);
  made.set_unless("fixedRotation", def.fixed_rotation);
  made.set_unless("bullet", def.bullet);
  made.set_unless("awake", def.awake, true);
  made.set_unless("allowSleep", def.allow_sleep, true);
  made.set_unless("enabled", def.enabled, true);
  made.text += fmt::format("b2Body* b = body[{}] = world.CreateBody(&def);\n", def.id) + shapes_source(def);
  if (def.velocity != Vec2{}) made.text += fmt::format("b->SetLinearVelocity({});\n", literal(def.velocity));
  if (def.spin != 0) made.text += fmt::format("b->SetAngularVelocity({});\n", literal(def.spin));
  return block(def.label(), made.text);
}

std::string joint_source(const JointDef& joint) {
  using enum JointType;
  const auto is = [&](auto... types) { return ((joint.type == types) || ...); };
  std::string type = name_of(joint.type);
  type[0] = static_cast<char>(type[0] - 'a' + 'A');
  Fields def{"def", fmt::format("b2{}JointDef def;\n", type)};
  def.put("bodyA", fmt::format("body[{}]", joint.bodies[0]));
  def.put("bodyB", fmt::format("body[{}]", joint.bodies[1]));
  if (joint.collide_connected) def.set("collideConnected", *joint.collide_connected);
  if (!is(mouse, gear, motor)) {
    def.set("localAnchorA", (*joint.local_anchors)[0]);
    def.set("localAnchorB", (*joint.local_anchors)[1]);
  }
  if (is(revolute, prismatic, weld)) def.set_unless("referenceAngle", *joint.reference_angle);
  if (joint.can_drive()) set_drive(def, joint);
  if (is(distance, mouse, wheel, weld)) set_spring(def, joint);
  if (is(mouse, friction, motor)) def.set_if("maxForce", joint.max_force);
  if (is(friction, motor)) def.set_if("maxTorque", joint.max_torque);
  if (is(pulley, gear)) def.set("ratio", joint.ratio);
  if (is(distance)) {
    def.set("length", *joint.length);
    def.set_if("minLength", joint.min_length);
    def.set_if("maxLength", joint.max_length);
    if (!joint.min_length && !joint.max_length)
      def.text += "if (def.stiffness == 0) def.minLength = def.maxLength = def.length;\n";
  } else if (is(pulley)) {
    def.set("groundAnchorA", (*joint.ground_anchors)[0]);
    def.set("groundAnchorB", (*joint.ground_anchors)[1]);
    def.set("lengthA", (*joint.lengths)[0]);
    def.set("lengthB", (*joint.lengths)[1]);
  } else if (is(mouse)) {
    def.put("target", fmt::format("def.bodyB->GetWorldPoint({})", literal((*joint.local_anchors)[1])));
  } else if (is(motor)) {
    def.set("linearOffset", *joint.linear_offset);
    def.set("angularOffset", *joint.reference_angle);
    def.set("correctionFactor", joint.correction_factor);
  } else if (is(gear)) {
    def.put("joint1", fmt::format("joint[{}]", (*joint.joints)[0]));
    def.put("joint2", fmt::format("joint[{}]", (*joint.joints)[1]));
  }
  def.text += fmt::format("joint[{}] = world.CreateJoint(&def);\n", joint.id);
  if (is(mouse)) {
    def.text += fmt::format("static_cast<b2MouseJoint*>(joint[{}])->SetTarget({});\n", joint.id,
                            literal(*joint.target));
  }
  return block(joint.name, def.text);
}

}  // namespace tickscope::standalone
