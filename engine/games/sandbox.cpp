#include "engine/games/sandbox.h"

#include <fmt/core.h>

#include "engine/model/outline.h"
#include "tickscope/model/error.h"

namespace tickscope {
namespace {

constexpr double jump_speed = 5;
/// What a motor that was given no force can do to its load: five times Earth's gravity.
constexpr double motor_acceleration = 50;

Vec2 within_float(Vec2d value, const char* what) {
  if (!(length(value) <= std::numeric_limits<float>::max()))
    throw InputError(fmt::format("{} is too large for a 32-bit float", what));
  return narrow(value);
}

void jump(const Action& action, World& world) {
  action.params.allow_only({"body", "speed"});
  const BodyId id = action.body();
  const double speed = action.params.number_or("speed", jump_speed);
  if (world.def(id).kind != BodyKind::dynamic)
    throw InputError(fmt::format("body {} is not dynamic, so it cannot jump", id));
  const Vec2d up = world.gravity() == Vec2{} ? Vec2d{0, 1} : normalized(-widen(world.gravity()));
  world.apply_impulse(id, within_float(up * (speed * world.mass(id)), "the jump's impulse"));
}

double force_for_load(const JointDef& joint, const World& world) {
  double load = 0;
  for (const BodyId id : joint.bodies) {
    const double lever = joint.type == JointType::prismatic ? 1 : reach_of(world.def(id).shapes);
    load += world.mass(id) * lever;
  }
  return std::min<double>(load * motor_acceleration, std::numeric_limits<float>::max());
}

void drive(const Params& params, World& world) {
  params.allow_only({"joint", "speed", "max_force", "enabled"});
  const JointId id{params.id("joint")};
  const JointDef* joint = world.layout()->find(id);
  if (joint == nullptr) throw InputError(fmt::format("there is no joint {}", id));
  const double usual = joint->max_motor_force > 0 ? joint->max_motor_force : force_for_load(*joint, world);
  const auto speed = static_cast<float>(params.number("speed"));
  const auto force = static_cast<float>(params.number_or("max_force", usual));
  world.drive(id, params.flag_or("enabled", true), speed, force);
}

}  // namespace

bool Sandbox::apply(const Action& action, Stage& stage) {
  const Params& params = action.params;
  if (action.verb == "grab") {
    params.allow_only({"body", "point"});
    const BodyId id = action.body();
    stage.world.grab(id, params.vec2("point"));
  } else if (action.verb == "drag") {
    params.allow_only({"point"});
    stage.world.drag(params.vec2("point"));
  } else if (action.verb == "release") {
    stage.world.let_go();
  } else if (action.verb == "jump") {
    jump(action, stage.world);
  } else if (action.verb == "motor") {
    drive(params, stage.world);
  } else {
    return false;
  }
  return true;
}

}  // namespace tickscope
