#include "engine/format/scene/rube.h"

#include <fmt/core.h>

#include <bit>
#include <charconv>

#include "engine/format/json/scene_json.h"
#include "engine/model/polygon.h"

namespace tickscope {
namespace {

/// A float may be written as the eight hex digits of its bits.
float to_float(JsonValue json) {
  if (!json.is_text()) return json.single();
  const std::string& text = json.text();
  std::uint32_t bits = 0;
  const char* end = text.data() + text.size();
  if (text.size() != 8 || std::from_chars(text.data(), end, bits, 16).ptr != end ||
      !std::isfinite(std::bit_cast<float>(bits))) {
    json.expected("a number, or the eight hex digits of a finite one");
  }
  return std::bit_cast<float>(bits);
}

float number(JsonValue object, const char* key, float fallback = 0) {
  const auto value = object.find(key);
  return value ? to_float(*value) : fallback;
}

int integer(JsonValue object, const char* key, int low, int high, int fallback) {
  const auto value = object.find(key);
  return value ? static_cast<int>(value->integer(low, high)) : fallback;
}

bool flag(JsonValue object, const char* key, bool fallback = false) {
  const auto value = object.find(key);
  return value ? value->boolean() : fallback;
}

std::string text(JsonValue object, const char* key) {
  const auto value = object.find(key);
  return value ? value->text() : "";
}

/// A zero vector may be a plain 0.
Vec2 vector(JsonValue object, const char* key) {
  const auto value = object.find(key);
  if (!value || value->is_null() || (value->is_number() && value->number() == 0)) return {};
  return {number(*value, "x"), number(*value, "y")};
}

std::vector<JsonValue> list(JsonValue object, const char* key) {
  const auto value = object.find(key);
  return value && !value->is_null() ? value->items() : std::vector<JsonValue>{};
}

std::vector<Vec2> vertices(JsonValue shape) {
  const JsonValue xs = shape.get("vertices").get("x");
  const JsonValue ys = shape.get("vertices").get("y");
  if (xs.size() != ys.size()) shape.get("vertices").fail("x and y differ in length");
  std::vector<Vec2> points(xs.size());
  for (std::size_t i = 0; i < points.size(); ++i) points[i] = {to_float(xs[i]), to_float(ys[i])};
  return points;
}

Shape import_chain(JsonValue json, bool loop) {
  // These files predate Box2D 2.4's one-sided chains and expect both sides to collide.
  Shape shape{.kind = ShapeKind::chain, .points = vertices(json), .loop = loop, .one_sided = false};
  if (shape.points.size() > 3 && shape.points.front() == shape.points.back()) {
    shape.points.pop_back();
    shape.loop = true;
  }
  if (!shape.loop && flag(json, "hasPrevVertex") && flag(json, "hasNextVertex"))
    shape.ghosts = {vector(json, "prevVertex"), vector(json, "nextVertex")};
  return shape;
}

Shape import_geometry(JsonValue fixture) {
  if (const auto circle = fixture.find("circle"))
    return Shape::circle(number(*circle, "radius"), vector(*circle, "center"));
  if (const auto edge = fixture.find("edge"))
    return {.kind = ShapeKind::edge, .points = {vector(*edge, "vertex1"), vector(*edge, "vertex2")}};
  if (const auto chain = fixture.find("chain")) return import_chain(*chain, false);
  if (const auto loop = fixture.find("loop")) return import_chain(*loop, true);
  const auto polygon = fixture.find("polygon");
  if (!polygon) fixture.fail("a fixture needs one of circle, polygon, edge, chain, loop");
  Shape shape = Shape::polygon(vertices(*polygon));
  if (shape.points.size() == 2) shape.kind = ShapeKind::edge;
  return shape;
}

Shape import_fixture(JsonValue fixture) {
  Shape shape = import_geometry(fixture);
  shape.name = text(fixture, "name");
  shape.density = number(fixture, "density");
  shape.friction = number(fixture, "friction");
  shape.restitution = number(fixture, "restitution");
  shape.sensor = flag(fixture, "sensor");
  const auto bits = [&](const char* key, int fallback) {
    return static_cast<std::uint16_t>(integer(fixture, key, INT32_MIN, INT32_MAX, fallback));
  };
  shape.filter = {bits("filter-categoryBits", 1), bits("filter-maskBits", 0xFFFF),
                  integer(fixture, "filter-groupIndex", INT16_MIN, INT16_MAX, 0)};
  return shape;
}

BodyDef import_body(JsonValue json, std::size_t index, Warnings& warnings) {
  BodyDef body{.id = static_cast<BodyId>(index),
               .name = text(json, "name"),
               .kind = static_cast<BodyKind>(integer(json, "type", 0, 2, 0)),
               .position = vector(json, "position"),
               .angle = number(json, "angle"),
               .velocity = vector(json, "linearVelocity"),
               .spin = number(json, "angularVelocity"),
               .linear_damping = number(json, "linearDamping"),
               .angular_damping = number(json, "angularDamping"),
               .gravity_scale = number(json, "gravityScale", 1),
               .fixed_rotation = flag(json, "fixedRotation"),
               .bullet = flag(json, "bullet"),
               .awake = flag(json, "awake"),
               .allow_sleep = flag(json, "allowSleep", true),
               .enabled = flag(json, "active", true)};
  for (const JsonValue fixture : list(json, "fixture")) {
    Shape shape = import_fixture(fixture);
    // The editor's decomposition leaves slivers, which older versions of Box2D let through.
    if (shape.kind == ShapeKind::polygon && shape.points.size() >= 3 &&
        std::abs(signed_area(shape.points)) < 1e-6) {
      warnings.push_back(fmt::format("{}: left out a polygon with no area", fixture.path()));
      continue;
    }
    check_at(fixture, [&] { check_shape(shape); });
    body.shapes.push_back(std::move(shape));
  }
  if (body.kind == BodyKind::dynamic) {
    // Before Box2D 2.4, a dynamic body with no mass weighed 1.
    const bool weightless = std::ranges::none_of(
        body.shapes, [](const Shape& shape) { return shape.has_area() && shape.density > 0; });
    const float mass = number(json, "massData-mass");
    if (mass > 0 || weightless)
      body.mass = Mass{mass > 0 ? mass : 1, vector(json, "massData-center"), number(json, "massData-I")};
  }
  return body;
}

void import_drive(JsonValue json, JointDef& joint) {
  joint.enable_motor = flag(json, "enableMotor");
  joint.motor_speed = number(json, "motorSpeed");
  joint.max_motor_force =
      number(json, joint.type == JointType::prismatic ? "maxMotorForce" : "maxMotorTorque");
  joint.enable_limit = flag(json, "enableLimit");
  const std::array limit{number(json, "lowerLimit"), number(json, "upperLimit")};
  if (*joint.enable_limit || limit[0] < limit[1]) joint.limit = limit;
  if (joint.type != JointType::revolute)
    joint.local_axis = vector(json, json.find("localAxisA") ? "localAxisA" : "localAxis1");
}

JointDef import_joint(JsonValue json, std::size_t index, std::size_t body_count) {
  const bool rope = json.get("type").text() == "rope";
  const auto body = [&](const char* key) {
    return static_cast<BodyId>(json.get(key).integer(0, static_cast<std::int64_t>(body_count) - 1));
  };
  JointDef joint{.id = static_cast<JointId>(index),
                 .type = rope ? JointType::distance : read_as<JointType>(json.get("type")),
                 .name = text(json, "name"),
                 .bodies = {body("bodyA"), body("bodyB")},
                 .collide_connected = flag(json, "collideConnected"),
                 .local_anchors = std::array{vector(json, "anchorA"), vector(json, "anchorB")}};
  const bool wheel = joint.type == JointType::wheel;
  joint.frequency_hz = number(json, wheel ? "springFrequency" : "frequency");
  joint.damping_ratio = number(json, wheel ? "springDampingRatio" : "dampingRatio");
  if (joint.can_drive()) import_drive(json, joint);
  switch (joint.type) {
    case JointType::distance:
      joint.length = number(json, rope ? "maxLength" : "length");
      if (rope) {
        joint.min_length = 0;
        joint.max_length = joint.length;
      }
      break;
    case JointType::pulley:
      joint.ground_anchors = {vector(json, "groundAnchorA"), vector(json, "groundAnchorB")};
      joint.lengths = {number(json, "lengthA"), number(json, "lengthB")};
      joint.ratio = number(json, "ratio");
      break;
    case JointType::gear:
      joint.joints = {read_as<JointId>(json.get("joint1")), read_as<JointId>(json.get("joint2"))};
      joint.ratio = number(json, "ratio");
      break;
    case JointType::mouse:
      // Here "anchorB" is a world point, where the body was picked up.
      joint.local_anchors.reset();
      joint.anchor = vector(json, "anchorB");
      joint.target = vector(json, "target");
      joint.max_force = number(json, "maxForce");
      break;
    case JointType::motor:
      joint.local_anchors.reset();
      joint.linear_offset = vector(json, json.find("linearOffset") ? "linearOffset" : "anchorA");
      joint.reference_angle = number(json, "refAngle");
      joint.correction_factor = number(json, "correctionFactor", joint.correction_factor);
      [[fallthrough]];
    case JointType::friction:
      joint.max_force = number(json, "maxForce");
      joint.max_torque = number(json, "maxTorque");
      break;
    case JointType::wheel: break;
    default: joint.reference_angle = number(json, "refAngle");
  }
  return joint;
}

}  // namespace

Scene import_rube(JsonValue world, Warnings& warnings) {
  Scene scene;
  if (const float rate = number(world, "stepsPerSecond"); rate != 0) {
    check_tick_hz(world.get("stepsPerSecond"), rate);
    scene.tick_hz = rate;
  }
  scene.gravity = vector(world, "gravity");
  scene.velocity_iterations =
      integer(world, "velocityIterations", 1, limits::iterations, scene.velocity_iterations);
  scene.position_iterations =
      integer(world, "positionIterations", 0, limits::iterations, scene.position_iterations);
  scene.allow_sleep = flag(world, "allowSleep", true);
  scene.warm_starting = flag(world, "warmStarting");
  scene.continuous = flag(world, "continuousPhysics");
  scene.sub_stepping = flag(world, "subStepping");
  scene.auto_clear_forces = flag(world, "autoClearForces");
  for (const JsonValue body : list(world, "body"))
    scene.bodies.push_back(import_body(body, scene.bodies.size(), warnings));
  for (const JsonValue joint : list(world, "joint"))
    scene.joints.push_back(import_joint(joint, scene.joints.size(), scene.bodies.size()));
  // A gear may come before the joints that it couples.
  std::ranges::stable_partition(scene.joints,
                                [](const JointDef& joint) { return joint.type != JointType::gear; });
  return scene;
}

}  // namespace tickscope
