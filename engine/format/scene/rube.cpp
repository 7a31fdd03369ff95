#include "engine/format/scene/rube.h"

#include <fmt/core.h>

#include <bit>
#include <charconv>

#include "engine/format/json/scene_json.h"
#include "engine/format/scene/old_springs.h"
#include "engine/model/polygon.h"
#include "engine/model/welding.h"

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

/// An end with no neighbour is a true end. In Box2D 2.4, that takes a ghost point that turns straight back.
void add_ghosts(Shape& line, JsonValue json, std::array<const char*, 2> flags,
                std::array<const char*, 2> keys) {
  if (line.points.size() < 2) return;
  line.ghosts = {flag(json, flags[0]) ? vector(json, keys[0]) : line.points[1],
                 flag(json, flags[1]) ? vector(json, keys[1]) : line.points[line.points.size() - 2]};
}

Shape import_chain(JsonValue json, bool loop, Warnings& warnings) {
  // These files predate Box2D 2.4's one-sided chains and expect both sides to collide.
  Shape shape{.kind = ShapeKind::chain, .loop = loop, .one_sided = false};
  std::vector<Vec2> given = vertices(json);
  if (given.size() > 3 && given.front() == given.back()) {
    given.pop_back();
    shape.loop = true;
  }
  for (const Vec2 point : given) {
    if (shape.points.empty() || are_apart(point, shape.points.back())) shape.points.push_back(point);
  }
  if (shape.loop && shape.points.size() > 3 && !are_apart(shape.points.front(), shape.points.back()))
    shape.points.pop_back();
  if (const std::size_t lost = given.size() - shape.points.size(); lost > 0) {
    warnings.push_back(fmt::format("{}: left out {} {} within 5 mm of the one before",
                                   json.get("vertices").path(), lost, lost == 1 ? "point" : "points"));
  }
  if (!shape.loop) add_ghosts(shape, json, {"hasPrevVertex", "hasNextVertex"}, {"prevVertex", "nextVertex"});
  return shape;
}

Shape import_edge(JsonValue json) {
  Shape shape{.kind = ShapeKind::edge, .points = {vector(json, "vertex1"), vector(json, "vertex2")}};
  if (flag(json, "hasVertex0") || flag(json, "hasVertex3"))
    add_ghosts(shape, json, {"hasVertex0", "hasVertex3"}, {"vertex0", "vertex3"});
  return shape;
}

/// In Box2D 2.4 only a one-sided edge heeds its neighbours, so an edge that has them becomes two.
void add_both_sides(Shape edge, std::vector<Shape>& shapes) {
  edge.one_sided = true;
  for (int side = 0; side < 2; ++side) {
    Shape& made = shapes.emplace_back(edge);
    const Vec2 along = edge.points[1] - edge.points[0];
    for (const std::size_t end : {0U, 1U}) {
      // Facing into a corner, it would catch a body that overhangs that corner on the other side. So there
      // its neighbour is made to bend very slightly away.
      if (cross(along, (*edge.ghosts)[end] - edge.points[end]) < 0)
        (*made.ghosts)[end] =
            edge.points[end] + along * (end == 0 ? -1.0F : 1.0F) + perpendicular(along) * 0.01F;
    }
    std::ranges::reverse(edge.points);
    std::ranges::reverse(*edge.ghosts);
  }
}

/// The editor's decomposition leaves slivers, which older versions of Box2D let through.
bool is_sliver(const Shape& shape) {
  if (shape.kind == ShapeKind::circle || shape.points.empty()) return false;
  if (shape.kind != ShapeKind::polygon)
    return shape.points.size() == 1 || !are_apart(shape.points[0], shape.points[1]);
  if (shape.points.size() < 3 || shape.points.size() > limits::polygon_points) return false;
  return std::abs(signed_area(shape.points)) < 1e-6 ||
         (!crosses_itself(shape.points) && fixture_pieces(shape.points).empty());
}

Shape import_geometry(JsonValue fixture, Warnings& warnings) {
  if (const auto circle = fixture.find("circle"))
    return Shape::circle(number(*circle, "radius"), vector(*circle, "center"));
  if (const auto edge = fixture.find("edge")) return import_edge(*edge);
  if (const auto chain = fixture.find("chain")) return import_chain(*chain, false, warnings);
  if (const auto loop = fixture.find("loop")) return import_chain(*loop, true, warnings);
  const auto polygon = fixture.find("polygon");
  if (!polygon) fixture.fail("a fixture needs one of circle, polygon, edge, chain, loop");
  Shape shape = Shape::polygon(vertices(*polygon));
  if (shape.points.size() == 2) shape.kind = ShapeKind::edge;
  return shape;
}

Shape import_fixture(JsonValue fixture, Warnings& warnings) {
  Shape shape = import_geometry(fixture, warnings);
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
    Shape shape = import_fixture(fixture, warnings);
    if (is_sliver(shape)) {
      warnings.push_back(
          fmt::format("{}: left out {} for Box2D 2.4", fixture.path(),
                      shape.has_area() ? "a polygon that is too thin" : "a line that is too short"));
      continue;
    }
    check_at(fixture, [&] { check_shape(shape); });
    if (shape.kind == ShapeKind::edge && shape.ghosts) {
      add_both_sides(shape, body.shapes);
    } else {
      body.shapes.push_back(std::move(shape));
    }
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
  for (const JsonValue json : list(world, "joint")) {
    JointDef& joint = scene.joints.emplace_back(import_joint(json, scene.joints.size(), scene.bodies.size()));
    convert_old_spring(joint, scene.bodies[raw(joint.bodies[0])], scene.bodies[raw(joint.bodies[1])]);
  }
  // A gear may come before the joints that it couples.
  std::ranges::stable_partition(scene.joints,
                                [](const JointDef& joint) { return joint.type != JointType::gear; });
  return scene;
}

}  // namespace tickscope
