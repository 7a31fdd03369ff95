#include <box2d/box2d.h>
#include <fmt/core.h>
#include <gtest/gtest.h>

#include <bit>

#include "tests/sim/physics/scenes.h"
#include "tickscope/model/random.h"

namespace tickscope {
namespace {

using namespace test;

/// `body` is the fields of a third, dynamic body.
std::string refusal(const std::string& body, const std::string& joints = "") {
  return error_of([&] {
    Warnings warnings;
    const Box2dWorld world(
        parse_scene(fmt::format(R"({{"format": "tickscope-scene", "version": 1, "bodies": [{{"id": 0}},
        {{"id": 1, "kind": "dynamic", "shapes": [{{"circle": 1}}]}}, {{"id": 2, "kind": "dynamic", {}}}], "joints": [{}]}})",
                                body, joints),
                    warnings));
  });
}

void expect_refusal(const std::string& message, const std::string& place, const std::string& cause) {
  EXPECT_TRUE(message.starts_with(place) && message.find(cause) != std::string::npos)
      << message << "\nwanted: " << cause;
}

TEST(Refusal, NamesTheShapeThatBox2dCannotHold) {
  for (const auto& [shape, cause] : std::vector<std::pair<std::string, std::string>>{
           {R"("box": [0.0001, 0.0001])", "too small"},
           {R"("box": [0.01, 0.01], "center": [900000, 900000])", "too small"},
           {R"("box": [1e30, 1])", "beyond the limit"},
           {R"("polygon": [[0, 0], [0.001, 0], [0, 0.001]])", "too small or too thin"},
           {R"("polygon": [[0, 0], [10, 10], [5, 5.000001]])", "too small or too thin"},
           {R"("chain": [[0, 0], [1, 0], [1, 0.004]])", "points 1 and 2 are within 5 mm"},
           {R"("chain": [[0, 0], [1, 0], [1, 1], [0, 0.001]], "loop": true)",
            "points 3 and 0 are within 5 mm"},
           {R"("edge": [[0, 0], [1e-30, 0]])", "within 5 mm"},
           {R"("circle": 1e20)", "beyond the limit"},
           {R"("circle": 1, "density": -1)", "density must be 0 or more"},
           {R"("circle": 1, "friction": -1)", "friction must be 0 or more"},
           {R"("circle": 1, "restitution": 1e30)", "restitution is 1e+30"},
           {R"("circle": 1, "filter": {"category": 65536})", "16 bits"}}) {
    expect_refusal(refusal(R"("shapes": [{"circle": 1}, {)" + shape + "}]"), "bodies[2]: shapes[1]: ", cause);
  }
}

TEST(Refusal, NamesTheBodyThatBox2dCannotHold) {
  for (const auto& [body, cause] : std::vector<std::pair<std::string, std::string>>{
           {R"("position": [2e6, 0])", "position is beyond"},
           {R"("linear_damping": -1)", "linear_damping must be"},
           {R"("mass": {"mass": 1, "center": [2, 0], "inertia": 1})", "mass: "},
           {R"("mass": {"mass": 0})", "mass: "},
           {R"("shapes": [{"circle": 0.01, "center": [1024, 0]}])", "cannot be held in floats"}}) {
    expect_refusal(refusal(body), "bodies[2]: ", cause);
  }
  expect_refusal(error_of([] { Box2dWorld({.bodies = {{}, {}}}); }), "bodies[1]: ", "already a body 0");
  expect_refusal(error_of([] { Box2dWorld({.velocity_iterations = 0}); }), "velocity_iterations", "from 1");
}

TEST(Refusal, NamesTheJointThatCannotBeMade) {
  const std::string pivots =
      R"({"type": "revolute", "bodies": [0, 1]}, {"type": "revolute", "bodies": [0, 2]},
                                {"type": "weld", "bodies": [1, 2]}, )";
  for (const auto& [joint, cause] : std::vector<std::pair<std::string, std::string>>{
           {R"("revolute", "bodies": [1, 1])", "to itself"},
           {R"("revolute", "bodies": [1, 9])", "no body 9"},
           {R"("revolute", "bodies": [0, 1], "id": 0)", "already a joint 0"},
           {R"("prismatic", "bodies": [0, 1], "limit": [1, -1])", "lower no more than upper"},
           {R"("wheel", "bodies": [0, 1], "axis": [0, 0])", "axis cannot be zero"},
           {R"("distance", "bodies": [0, 1], "min_length": 2, "max_length": 1)", "above max_length"},
           {R"("weld", "bodies": [0, 1], "stiffness": 1e30)", "stiffness is 1e+30"},
           {R"("pulley", "bodies": [1, 2])", "ground_anchors"},
           {R"("pulley", "bodies": [1, 2], "ground_anchors": [[0, 5], [1, 5]], "ratio": 0)", "ratio"},
           {R"("mouse", "bodies": [1, 0])", "must be dynamic"},
           {R"("motor", "bodies": [0, 1], "correction_factor": 2)", "from 0 to 1"},
           {R"("gear", "bodies": [1, 2])", "needs \"joints\""},
           {R"("gear", "bodies": [1, 2], "joints": [0, 2])", "is a weld joint"},
           {R"("gear", "bodies": [1, 2], "joints": [0, 7])", "no joint 7"},
           {R"("gear", "bodies": [1, 2], "joints": [0, 1])", "must be enabled"}}) {
    expect_refusal(refusal(R"("enabled": false)", fmt::format(R"({}{{"type": {}}})", pivots, joint)),
                   "joints[3]: ", cause);
  }
}

/// Mostly ordinary, and now and then of any size that a float can hold.
float any_size(Random& random, double usual = 1) {
  if (!random.chance(0.12)) return static_cast<float>(random.between(0.1, 2) * usual);
  const double digits = random.between(1, 2);
  return static_cast<float>(std::ldexp(digits, random.chance(0.5)
                                                   ? static_cast<int>(random.below(40)) - 20
                                                   : static_cast<int>(random.below(276)) - 149));
}

float any_value(Random& random) {
  const float size = any_size(random);
  return random.chance(0.5) ? size : -size;
}

Vec2 any_point(Random& random) { return {any_value(random), any_value(random)}; }

Shape any_shape(Random& random) {
  Shape shape{.kind = static_cast<ShapeKind>(random.below(5)),
              .size = {any_size(random), any_size(random)},
              .center = any_point(random),
              .angle = any_value(random),
              .density = any_size(random),
              .friction = any_size(random),
              .restitution = any_size(random, 0.3)};
  if (shape.kind == ShapeKind::circle) shape.radius = any_size(random);
  const std::size_t count = shape.kind == ShapeKind::edge      ? 2
                            : shape.kind >= ShapeKind::polygon ? 3 + random.below(12)
                                                               : 0;
  const bool round = random.chance(0.5);
  for (std::size_t i = 0; i < count; ++i) {
    const auto turn = trig::sin_cos(6.283 * i / count);
    shape.points.push_back(narrow({turn.cos * shape.size.x, turn.sin * shape.size.y}) *
                           (round ? 1.0F : static_cast<float>(random.unit())));
  }
  return shape;
}

Scene any_scene(Random& random) {
  Scene scene{.bodies = {{.shapes = {Shape::box({20, 1}, {0, -2})}}}};
  for (std::uint32_t id = 1; id <= 2; ++id) {
    BodyDef& body = scene.bodies.emplace_back(BodyDef{.id = BodyId{id},
                                                      .kind = BodyKind::dynamic,
                                                      .position = any_point(random),
                                                      .angle = any_value(random),
                                                      .velocity = any_point(random),
                                                      .spin = any_value(random),
                                                      .gravity_scale = any_value(random),
                                                      .bullet = random.chance(0.3),
                                                      .shapes = {any_shape(random)}});
    if (random.chance(0.2)) body.mass = {any_size(random), any_point(random) * 0.1F, any_size(random)};
  }
  if (random.chance(0.5)) return scene;
  scene.joints = {{.type = static_cast<JointType>(random.below(10)),
                   .bodies = {static_cast<BodyId>(random.below(2)), BodyId{2}},
                   .anchor = any_point(random),
                   .limit = std::array{-any_size(random), any_size(random)},
                   .motor_speed = any_value(random),
                   .max_motor_force = any_size(random),
                   .frequency_hz = any_size(random),
                   .damping_ratio = any_size(random),
                   .ground_anchors = std::array{Vec2{0, 5}, Vec2{1, 5}},
                   .ratio = any_size(random),
                   .max_force = any_size(random)}};
  return scene;
}

TEST(Refusal, ExtremeScenesAreRefusedOrRunWithoutReachingAnAssert) {
  int accepted = 0;
  for (int seed = 0; seed < 3000; ++seed) {
    Random random(seed);
    const Scene scene = any_scene(random);
    try {
      Box2dWorld world(scene);
      run(world, 20);
      EXPECT_EQ(world.halted(), "") << scene_text(scene);
      ++accepted;
    } catch (const InputError& error) {
      EXPECT_EQ(std::string(error.what()).find("its own check"), std::string::npos)
          << error.what() << scene_text(scene);
    }
  }
  EXPECT_GT(accepted, 600);
}

TEST(Heap, AFailedAssertEndsTheRunAndNotTheProgram) {
  WorldHeap heap;
  EXPECT_EQ(heap.run([] {
    b2BodyDef body;
    body.angle = NAN;
    b2World({0, 0}).CreateBody(&body);
  }),
            "b2IsValid(bd->angle)");
  EXPECT_EQ(heap.run([] {}), std::nullopt);
}

TEST(Heap, Box2dOutsideARunUsesMallocAndOurTrigonometry) {
  b2World world({0, 0});
  b2BodyDef def;
  b2Body* body = world.CreateBody(&def);
  for (auto bits = std::bit_cast<std::uint32_t>(17.25F); bits < std::bit_cast<std::uint32_t>(17.29F);
       ++bits) {
    const auto angle = std::bit_cast<float>(bits);
    body->SetTransform({0, 0}, angle);
    ASSERT_EQ(body->GetTransform().q.s, static_cast<float>(trig::sin_cos(angle).sin));
    ASSERT_EQ(body->GetTransform().q.c, static_cast<float>(trig::sin_cos(angle).cos));
  }
}

}  // namespace
}  // namespace tickscope
