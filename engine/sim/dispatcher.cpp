#include "engine/sim/dispatcher.h"

#include "engine/model/limits.h"
#include "tickscope/model/error.h"

namespace tickscope {
namespace {

std::optional<Vec2> point_of(const Params& params) {
  return params.has("point") ? std::optional(params.vec2("point")) : std::nullopt;
}

float float_or(const Params& params, std::string_view key, float fallback) {
  return static_cast<float>(params.number_or(key, fallback));
}

void set_body(const Action& action, World& world) {
  const Params& params = action.params;
  params.allow_only({"body", "kind", "bullet", "fixed_rotation", "allow_sleep", "enabled", "linear_damping",
                     "angular_damping", "gravity_scale", "density", "friction", "restitution"});
  BodyDef def = world.def(action.body());
  const auto kind = from_name<BodyKind>(params.text_or("kind", name_of(def.kind)));
  if (!kind) throw InputError("\"kind\" must be one of " + all_names<BodyKind>());
  def.kind = *kind;
  def.bullet = params.flag_or("bullet", def.bullet);
  def.fixed_rotation = params.flag_or("fixed_rotation", def.fixed_rotation);
  def.allow_sleep = params.flag_or("allow_sleep", def.allow_sleep);
  def.enabled = params.flag_or("enabled", def.enabled);
  def.linear_damping = float_or(params, "linear_damping", def.linear_damping);
  def.angular_damping = float_or(params, "angular_damping", def.angular_damping);
  def.gravity_scale = float_or(params, "gravity_scale", def.gravity_scale);
  if (params.has("density")) def.mass.reset();
  for (Shape& shape : def.shapes) {
    shape.density = float_or(params, "density", shape.density);
    shape.friction = float_or(params, "friction", shape.friction);
    shape.restitution = float_or(params, "restitution", shape.restitution);
  }
  world.redefine(def);
}

void set_iterations(const Params& params, World& world) {
  params.allow_only({"velocity", "position"});
  const auto count = [&](std::string_view key) {
    return params.has(key) ? std::optional(static_cast<int>(
                                 std::min<std::uint32_t>(params.id(key), limits::iterations + 1)))
                           : std::nullopt;
  };
  world.set_iterations(count("velocity"), count("position"));
}

}  // namespace

void apply_to_world(const Action& action, World& world) {
  const Params& params = action.params;
  const std::string& verb = action.verb;
  if (verb == "impulse") {
    world.apply_impulse(action.body(), params.vec2("value"), point_of(params));
  } else if (verb == "force") {
    world.apply_force(action.body(), params.vec2("value"), point_of(params));
  } else if (verb == "torque") {
    world.apply_torque(action.body(), static_cast<float>(params.number("value")));
  } else if (verb == "set_position") {
    const float angle = world.state(action.body()).pose.angle;
    world.teleport(action.body(), {params.vec2("value"), float_or(params, "angle", angle)});
  } else if (verb == "set_velocity") {
    const float spin = world.state(action.body()).spin;
    world.set_velocity(action.body(), params.vec2("value"), float_or(params, "spin", spin));
  } else if (verb == "set_body") {
    set_body(action, world);
  } else if (verb == "set_gravity") {
    world.set_gravity(params.vec2("value"));
  } else if (verb == "set_iterations") {
    set_iterations(params, world);
  } else if (verb == "spawn") {
    if (!action.def) throw InputError("\"def\" is missing: a spawn needs the body to make");
    world.spawn(*action.def);
  } else if (verb == "delete") {
    world.despawn(action.body());
  } else {
    throw InputError(verb.empty() ? R"(an action is an object with a "do")"
                                  : "this game has no such action; docs/reference/games.md lists them");
  }
}

void dispatch(const Action& action, Game& game, Stage& stage) {
  if (!game.apply(action, stage)) apply_to_world(action, stage.world);
}

std::optional<std::string_view> lenient_option_of(std::string_view verb) {
  if (verb == "impulse" || verb == "force") return "point";
  if (verb == "set_position") return "angle";
  if (verb == "set_velocity") return "spin";
  return std::nullopt;
}

}  // namespace tickscope
