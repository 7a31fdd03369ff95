#include "engine/sim/standalone/standalone.h"

#include <fmt/core.h>

#include "engine/model/outline.h"
#include "engine/sim/checker.h"
#include "engine/sim/dispatcher.h"
#include "engine/sim/physics/world.h"
#include "engine/sim/standalone/source.h"

namespace tickscope {
namespace {

using standalone::comment;
using standalone::literal;

/// Indents statements by their braces, which open at the end of a line's code and close at its start.
std::string indented(std::string_view code) {
  std::string text;
  std::size_t depth = 0;
  while (!code.empty()) {
    const std::string_view line = code.substr(0, code.find('\n'));
    code.remove_prefix(std::min(line.size() + 1, code.size()));
    if (line.starts_with('}')) --depth;
    text.append(line.empty() ? 0 : 2 * depth, ' ').append(line).append("\n");
    if (line.substr(0, line.find("  //")).ends_with('{')) ++depth;
  }
  return text;
}

/// Applies each action to a world of its own, and writes the Box2D calls that it came to. So an action that
/// was refused writes nothing, and one that depends on the world's state has its values filled in.
class Script {
 public:
  Script(const Scene& scene, const GameFactory& make_game)
      : world_(scene), game_(make_game(scene)), step_seconds_(1 / scene.tick_hz) {}

  Box2dWorld& world() { return world_; }

  std::string apply(const Action& action) {
    const LayoutRef before = world_.layout();
    const bool has_target = action.params.has("body");
    try {
      const bool was_out = has_target && world_.has(action.body()) && has_overflowed(action.body());
      std::vector<Note> notes;
      const Frame frame;
      Stage stage{world_, frame, notes};
      dispatch(action, *game_, stage);
      if (was_out && action.verb != "delete") return action.verb == "grab" ? let_go() : "";
    } catch (const InputError&) {
      return "";
    }
    return calls_for(action, *before);
  }

 private:
  bool has_overflowed(BodyId id) const { return !is_finite(world_.state(id).pose); }

  std::string let_go() { return std::exchange(held_, std::nullopt) ? "world.DestroyJoint(grip);\n" : ""; }

  std::string removed_joints(const Layout& before) const {
    std::string text;
    for (const bool gears : {true, false}) {
      for (std::size_t slot = before.joints.size(); slot-- > 0;) {
        const JointDef& joint = *before.joints[slot];
        if ((joint.type == JointType::gear) == gears && world_.layout()->find(joint.id) == nullptr)
          text += fmt::format("world.DestroyJoint(joint[{0}]);\njoint.erase({0});\n", joint.id);
      }
    }
    return text;
  }

  std::string push(const Action& action, const std::string& target) const {
    const Params& params = action.params;
    const bool turns = action.verb == "torque";
    const bool sudden = action.verb == "impulse";
    if (has_overflowed(action.body())) {
      const double size = (turns ? std::abs(params.number("value")) : length(widen(params.vec2("value")))) *
                          (sudden ? 1 : step_seconds_);
      const double lever = turns ? 1 : params.has("point") ? reach_of(world_.def(action.body()).shapes) : 0;
      return fmt::format("check_push({}, {:e}, {:e});\n", target, turns ? 0 : size, size * lever);
    }
    if (turns)
      return fmt::format("{}->ApplyTorque({}, true);\n", target,
                         literal(static_cast<float>(params.number("value"))));
    return fmt::format("{}->Apply{}{}({}{}, true);\n", target, sudden ? "LinearImpulse" : "Force",
                       params.has("point") ? "" : "ToCenter", literal(params.vec2("value")),
                       params.has("point") ? ", " + literal(params.vec2("point")) : "");
  }

  static std::string redefine(const BodyDef& def) {
    return fmt::format(
        "{{\nb2Body* b = body[{}];\nconst b2Vec2 velocity = b->GetLinearVelocity();\nstrip_fixtures(b);\n"
        "b->SetType(b2_{}Body);\nb->SetFixedRotation({});\nb->SetBullet({});\nb->SetLinearDamping({});\n"
        "b->SetAngularDamping({});\nb->SetGravityScale({});\nb->SetSleepingAllowed({});\nb->SetEnabled({});\n"
        "{}b->SetLinearVelocity(velocity);\nb->SetAwake(true);\n}}\n",
        def.id, name_of(def.kind), def.fixed_rotation, def.bullet, literal(def.linear_damping),
        literal(def.angular_damping), literal(def.gravity_scale), def.allow_sleep, def.enabled,
        standalone::shapes_source(def));
  }

  static std::string drive(const JointDef& joint) {
    const bool slides = joint.type == JointType::prismatic;
    return fmt::format(
        "{{\nauto* motor = static_cast<b2{}Joint*>(joint[{}]);\nmotor->EnableMotor({});\n"
        "motor->SetMotorSpeed({});\nmotor->SetMaxMotor{}({});\n}}\n",
        slides                           ? "Prismatic"
        : joint.type == JointType::wheel ? "Wheel"
                                         : "Revolute",
        joint.id, joint.motor_on(), literal(joint.motor_speed), slides ? "Force" : "Torque",
        literal(joint.max_motor_force));
  }

  std::string calls_for(const Action& action, const Layout& before) {
    const Params& params = action.params;
    const std::string& verb = action.verb;
    if (verb == "spawn") return standalone::body_source(*action.def);
    if (verb == "release") return let_go();
    if (verb == "drag")
      return held_ ? fmt::format("grip->SetTarget({});\n", literal(params.vec2("point"))) : "";
    if (verb == "motor") return drive(*world_.layout()->find(JointId{params.id("joint")}));
    if (verb == "set_gravity")
      return fmt::format("world.SetGravity({});\nfor (auto [id, b] : body) b->SetAwake(true);\n",
                         literal(world_.gravity()));
    if (verb == "set_iterations") {
      std::string text;
      for (const char* kind : {"velocity", "position"}) {
        if (params.has(kind)) text += fmt::format("{}_iterations = {};\n", kind, params.id(kind));
      }
      return text;
    }
    const BodyId id = action.body();
    const std::string target = fmt::format("body[{}]", id);
    if (verb == "delete") {
      return (held_ == id ? let_go() : "") + removed_joints(before) +
             fmt::format(
                 "wake_neighbours({0});\noverflowed.erase({0});\nworld.DestroyBody({0});\nbody.erase({1});\n",
                 target, id);
    }
    if (verb == "set_body") {
      const BodyDef& def = world_.def(id);
      return (held_ == id && def.kind != BodyKind::dynamic ? let_go() : "") + removed_joints(before) +
             redefine(def);
    }
    if (verb == "grab") {
      const std::string release = let_go();
      held_ = id;
      return release + fmt::format("take_hold({}, {});\n", target, literal(params.vec2("point")));
    }
    if (verb == "set_position") {
      const std::string angle =
          params.has("angle") ? literal(world_.state(id).pose.angle) : target + "->GetAngle()";
      return fmt::format("wake_neighbours({0});\n{0}->SetTransform({1}, {2});\n{0}->SetAwake(true);\n",
                         target, literal(params.vec2("value")), angle);
    }
    if (verb == "set_velocity") {
      const std::string spin =
          params.has("spin") ? literal(world_.state(id).spin) : target + "->GetAngularVelocity()";
      return fmt::format("{0}->SetLinearVelocity({1});\n{0}->SetAngularVelocity({2});\n", target,
                         literal(params.vec2("value")), spin);
    }
    if (verb != "jump") return removed_joints(before) + push(action, target);
    const Vec2d up = world_.gravity() == Vec2{} ? Vec2d{0, 1} : normalized(-widen(world_.gravity()));
    const Vec2 impulse = narrow(up * (params.number_or("speed", 5) * world_.mass(id)));
    return removed_joints(before) + push(Action{"impulse"}.with("body", id).with("value", impulse), target);
  }

  Box2dWorld world_;
  std::unique_ptr<Game> game_;
  double step_seconds_;
  std::optional<BodyId> held_;
};

std::string build_source(const Scene& scene, const Layout& layout) {
  std::string text = fmt::format(
      "void build() {{\nworld.SetGravity({});\nworld.SetAllowSleeping({});\nworld.SetWarmStarting({});\n"
      "world.SetContinuousPhysics({});\nworld.SetSubStepping({});\nworld.SetAutoClearForces({});\n"
      "step_seconds = {};\nvelocity_iterations = {};\nposition_iterations = {};\n",
      literal(scene.gravity), scene.allow_sleep, scene.warm_starting, scene.continuous, scene.sub_stepping,
      scene.auto_clear_forces, literal(static_cast<float>(1 / scene.tick_hz)), scene.velocity_iterations,
      scene.position_iterations);
  for (const BodyDef& body : scene.bodies) text += standalone::body_source(body);
  for (const JointDef& joint : scene.joints) text += standalone::joint_source(*layout.find(joint.id));
  return text + "}\n";
}

std::string act_source(Script& script, const InputLog& inputs, Tick last) {
  std::string text = "void act(long long tick) {\nswitch (tick) {\n";
  Tick now{};
  for (const auto& [tick, actions] : inputs.by_tick()) {
    if (tick >= last) break;
    for (; now < tick; ++now) script.world().step();
    if (!script.world().halted().empty()) break;
    std::string calls;
    for (const Action& action : actions) calls += script.apply(action);
    if (!calls.empty()) text += fmt::format("case {}: {{\n{}break;\n}}\n", tick, calls);
  }
  return text + "}\n}\n";
}

constexpr std::string_view print_last_frame = R"(int main() {{
  build();
  for (long long tick = 0; tick < {}; ++tick) {{
    act(tick);
    step();
  }}
  for (auto [id, b] : body)
    std::printf("%u %.9g %.9g %.9g\n", id, b->GetPosition().x, b->GetPosition().y, b->GetAngle());
}}
)";

constexpr std::string_view watch_glitch = R"(
int main() {{
  build();
  double worst = 0;
  for (long long tick = 0;; ++tick) {{
    const auto a = body.find(subjects.front()), b = body.find(subjects[subjects.size() > 1]);
    if (tick >= {0} && a != body.end() && b != body.end()) worst = std::max(worst, measure(a->second, b->second));
    if (tick == {1}) break;
    act(tick);
    step();
  }}
  const bool happened = worst >= enough;
  std::printf("{2} %s in ticks {0} to {1}: %g %s\n", happened ? "happened" : "did not happen", worst, unit);
  return happened ? 1 : 0;
}}
)";

}  // namespace

std::string standalone_cpp(const Recording& replay, const Glitch* glitch, const GameFactory& make_game) {
  const Scene& scene = scene_of(replay, "exported as C++");
  if (!located(replay.name() + ": scene", [&] { return make_game(scene)->capabilities(); }).only_physics) {
    throw InputError(fmt::format(
        "{}: only a sandbox replay can be exported as C++, and this one needs the rules of \"{}\"",
        replay.name(), scene.game.name));
  }
  Tick last = replay.ticks().last;
  // A body that is out only gets farther.
  if (glitch != nullptr)
    last = glitch->kind == GlitchKind::out_of_world ? glitch->tick : glitch->lead_end_tick;
  const InputLog inputs = Notes::of(replay).inputs;
  const std::string code = located(replay.name() + ": scene", [&] {
    Script script(scene, make_game);
    const std::string build = build_source(scene, *script.world().layout());
    return indented(build + "\n" + act_source(script, inputs, last));
  });
  std::string text = "// A Box2D 2.4.1 program, exported by Tickscope.\n";
  text += glitch != nullptr
              ? fmt::format("// Recorded {}: {}.\n// It exits with 1 if that happens, and 0 if not.\n",
                            name_of(glitch->kind), comment(glitch->message))
              : "// It prints each body's id, position and angle in the last frame.\n";
  text += "//\n//   c++ -std=c++17 -ffp-contract=off repro.cpp -lbox2d -o repro && ./repro\n";
  text += standalone::runtime_for(code) + "\n" + code + "\n";
  if (glitch == nullptr) return text + fmt::format(print_last_frame, last);
  return text + standalone::measure_source(*glitch) +
         fmt::format(watch_glitch, glitch->tick, last, name_of(glitch->kind));
}

}  // namespace tickscope
