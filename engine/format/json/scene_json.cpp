#include "engine/format/json/scene_json.h"

#include <fmt/core.h>

#include "engine/format/json/extra.h"
#include "engine/format/json/key_hints.h"
#include "engine/format/json/scene_warnings.h"
#include "engine/model/id_table.h"
#include "engine/model/rounded.h"

namespace tickscope {

static void describe(auto& io, std::type_identity<Filter>) {
  io.bits("category", &Filter::category);
  io.bits("mask", &Filter::mask);
  io.optional("group", &Filter::group);
}

static void read(JsonValue json, Filter& out, ReadContext context) { read_object(json, out, context); }
static void write(JsonWriter& out, const Filter& filter) { write_object(out, filter); }

static void describe(auto& io, std::type_identity<Shape>) {
  io.optional("center", &Shape::center);
  io.optional("angle", &Shape::angle);
  io.optional("loop", &Shape::loop);
  io.optional("one_sided", &Shape::one_sided);
  io.optional("ghosts", &Shape::ghosts);
  io.optional("skin", &Shape::skin);
  io.optional("name", &Shape::name);
  io.optional("part", &Shape::part);
  io.optional("density", &Shape::density);
  io.optional("friction", &Shape::friction);
  io.optional("restitution", &Shape::restitution);
  io.optional("restitution_threshold", &Shape::restitution_threshold);
  io.optional("sensor", &Shape::sensor);
  io.optional("filter", &Shape::filter);
}

/// Reads the geometry under each kind's plain or rounded name, and returns how many there were.
static int read_geometry(Members& members, bool rounded, Shape& out) {
  int kinds = 0;
  for (const char* plain : names_of(ShapeKind{})) {
    const ShapeKind kind = *from_name<ShapeKind>(plain);
    const char* name = rounded ? rounded_name(kind) : plain;
    const auto geometry = name != nullptr ? members.take(name) : std::nullopt;
    if (!geometry) continue;
    ++kinds;
    out.kind = kind;
    switch (kind) {
      case ShapeKind::box: read(*geometry, out.size, members.context()); break;
      case ShapeKind::circle: read(*geometry, out.radius, members.context()); break;
      default: read(*geometry, out.points, members.context());
    }
  }
  return kinds;
}

[[noreturn]] static void refuse_kinds(const Members& members, int kinds) {
  std::string problem =
      "a shape needs exactly one of " + all_names<ShapeKind>() + ", capsule, rounded_box, rounded_polygon";
  for (const char* plain : names_of(ShapeKind{})) {
    for (const char* name : {plain, rounded_name(*from_name<ShapeKind>(plain))}) {
      if (kinds > 0 || name == nullptr) continue;
      if (members.object().find(name))
        problem += fmt::format(R"(; "{}" is null or not finite)", name);
      else if (const auto slip = members.slip_for(name))
        problem += fmt::format(R"(; is "{}" meant to be "{}"?)", *slip, name);
    }
  }
  members.object().fail(problem);
}

/// The usual hint for an unknown `radius` is "circle", which is not what was meant beside a box.
static void point_to_rounded_kind(JsonValue json, ShapeKind kind, std::span<std::string> warnings) {
  const auto radius = json.find("radius");
  if (warnings.empty() || !radius || rounded_name(kind) == nullptr) return;
  const std::string path = radius->path();
  std::ranges::replace(warnings, unknown_key_text(path, "circle"),
                       fmt::format(R"({}: it has no effect on "{}"; to round the shape, write "{}" instead)",
                                   path, name_of(kind), rounded_name(kind)));
}

void read(JsonValue json, Shape& out, ReadContext context) {
  Members members(json, context);
  int kinds = read_geometry(members, false, out);
  // Beside a plain kind, the rounded kinds' names and `radius` are a released file's own fields.
  const bool rounded = kinds == 0;
  if (rounded) kinds = read_geometry(members, true, out);
  if (kinds != 1) refuse_kinds(members, kinds);
  if (rounded) {
    const JsonValue radius = members.take_required("radius");
    read(radius, out.radius, context);
    if (out.kind == ShapeKind::edge && out.radius <= 0) radius.expected("a radius above 0");
    if (out.radius < 0) radius.expected("a radius of 0 or more");
  }
  const std::size_t warned = context.warnings != nullptr ? context.warnings->size() : 0;
  read_fields(members, out);
  if (!rounded && context.warnings != nullptr)
    point_to_rounded_kind(json, out.kind, std::span(*context.warnings).subspan(warned));
  check_at(json, [&] { check_shape(out); });
}

void write(JsonWriter& out, const Shape& shape) {
  out.begin_object().key(kind_name(shape));
  switch (shape.kind) {
    case ShapeKind::box: out.value(shape.size); break;
    case ShapeKind::circle: out.value(shape.radius); break;
    default: write(out, shape.points);
  }
  if (is_rounded(shape)) out.field("radius", shape.radius);
  write_fields(out, shape);
  out.end_object();
}

static void describe(auto& io, std::type_identity<Mass>) {
  io.required("mass", &Mass::mass);
  io.optional("center", &Mass::center);
  io.optional("inertia", &Mass::inertia);
}

static void read(JsonValue json, Mass& out, ReadContext context) { read_object(json, out, context); }
static void write(JsonWriter& out, const Mass& mass) { write_object(out, mass); }

static void read(JsonValue json, Team& out, ReadContext /*context*/) {
  if (!json.is_number() && !json.is_text()) json.expected("a number or a name");
  out = {json.is_number() ? JsonWriter().value(json.number()).text() : json.text(), json.is_number()};
}

static void write(JsonWriter& out, const Team& team) {
  team.numeric ? out.verbatim(team.name) : out.value(team.name);
}

static void describe(auto& io, std::type_identity<BodyDef>) {
  io.required("id", &BodyDef::id);
  io.optional("name", &BodyDef::name);
  io.usual("kind", &BodyDef::kind);
  io.optional("team", &BodyDef::team);
  io.optional("position", &BodyDef::position);
  io.optional("angle", &BodyDef::angle);
  io.optional("velocity", &BodyDef::velocity);
  io.optional("spin", &BodyDef::spin);
  io.optional("linear_damping", &BodyDef::linear_damping);
  io.optional("angular_damping", &BodyDef::angular_damping);
  io.optional("gravity_scale", &BodyDef::gravity_scale);
  io.optional("fixed_rotation", &BodyDef::fixed_rotation);
  io.optional("bullet", &BodyDef::bullet);
  io.optional("awake", &BodyDef::awake);
  io.optional("allow_sleep", &BodyDef::allow_sleep);
  io.optional("enabled", &BodyDef::enabled);
  io.optional("rewind", &BodyDef::rewind);
  io.optional("mass", &BodyDef::mass);
  io.usual("shapes", &BodyDef::shapes);
}

void read(JsonValue json, BodyDef& out, ReadContext context) { read_object(json, out, context); }
void write(JsonWriter& out, const BodyDef& body) { write_object(out, body); }

void read_body_fields(Members& members, BodyDef& out) {
  const IdTable* ids = members.context().ids;
  if (const auto stored = ids == nullptr ? members.take("tickscope:id") : std::nullopt)
    out.written_id = stored->text();
  read_fields(members, out);
  if (const Key* alias = ids != nullptr ? ids->alias_of(raw(out.id)) : nullptr) out.written_id = alias->text;
  out.extra = unescaped_from_record(out.extra);
}

void write_body_fields(JsonWriter& out, const BodyDef& body) {
  FieldWriter<BodyDef> writer(out, body);
  describe(writer, std::type_identity<BodyDef>{});
  if (!out.uses_ids() && !body.written_id.empty()) out.field("tickscope:id", body.written_id);
  out.verbatim(escaped_for_record(body.extra));
}

static void describe(auto& io, std::type_identity<JointDef>) {
  io.usual("id", &JointDef::id);
  io.required("type", &JointDef::type);
  io.optional("name", &JointDef::name);
  io.required("bodies", &JointDef::bodies);
  io.optional("collide_connected", &JointDef::collide_connected);
  io.optional("anchor", &JointDef::anchor);
  io.optional("anchors", &JointDef::anchors);
  io.optional("local_anchors", &JointDef::local_anchors);
  io.optional("axis", &JointDef::axis);
  io.optional("local_axis", &JointDef::local_axis);
  io.optional("reference_angle", &JointDef::reference_angle);
  io.optional("limit", &JointDef::limit);
  io.optional("enable_limit", &JointDef::enable_limit);
  io.optional("motor_speed", &JointDef::motor_speed);
  io.optional("max_motor_force", &JointDef::max_motor_force);
  io.optional("enable_motor", &JointDef::enable_motor);
  io.optional("stiffness", &JointDef::stiffness);
  io.optional("damping", &JointDef::damping);
  io.optional("frequency_hz", &JointDef::frequency_hz);
  io.optional("damping_ratio", &JointDef::damping_ratio);
  io.optional("length", &JointDef::length);
  io.optional("min_length", &JointDef::min_length);
  io.optional("max_length", &JointDef::max_length);
  io.optional("ground_anchors", &JointDef::ground_anchors);
  io.optional("lengths", &JointDef::lengths);
  io.optional("ratio", &JointDef::ratio);
  io.optional("joints", &JointDef::joints);
  io.optional("target", &JointDef::target);
  io.optional("linear_offset", &JointDef::linear_offset);
  io.optional("max_force", &JointDef::max_force);
  io.optional("max_torque", &JointDef::max_torque);
  io.optional("correction_factor", &JointDef::correction_factor);
}

void read(JsonValue json, JointDef& out, ReadContext context) { read_object(json, out, context); }
void write(JsonWriter& out, const JointDef& joint) { write_object(out, joint); }

static void describe(auto& io, std::type_identity<Policy>) {
  io.usual("time", &Policy::time);
  io.usual("max_rewind_ms", &Policy::max_rewind_ms);
  io.usual("history_ms", &Policy::history_ms);
  io.usual("tolerance_ms", &Policy::tolerance_ms);
  io.usual("offset_ms", &Policy::offset_ms);
}

void read(JsonValue json, Policy& out, ReadContext context) {
  Members members(json, context);
  // Released files may hold anything under this name, and that stays an unknown field.
  if (const auto parts = json.find("parts");
      parts && parts->is_array() && std::ranges::all_of(parts->items(), &JsonValue::is_text))
    read(members.take_required("parts"), out.parts, context);
  read_fields(members, out);
  for (const char* key : {"max_rewind_ms", "history_ms", "tolerance_ms"}) {
    if (const auto value = json.find(key); value && value->is_number() && value->number() < 0)
      value->expected("0 or more");
  }
}

void write(JsonWriter& out, const Policy& policy) {
  FieldWriter<Policy> writer(out.begin_object(), policy);
  describe(writer, std::type_identity<Policy>{});
  writer.optional("parts", &Policy::parts);
  out.verbatim(policy.parts.empty() ? policy.extra : without(policy.extra, "parts")).end_object();
}

Params::Value read_param(JsonValue json) {
  // An integer that a double cannot hold, such as a 64-bit player id, stays as text.
  const auto exact = [](JsonValue value) {
    if (!value.is_number() || std::abs(value.number()) < 0x1p53) return value.is_number();
    const std::string text = value.dump();
    return text.find_first_of(".e") != std::string::npos || text == fmt::format("{:.0f}", value.number());
  };
  if (exact(json)) return json.number();
  if (json.is_bool()) return json.boolean();
  if (json.is_text()) return json.text();
  if (json.is_array() && std::ranges::all_of(json.items(), exact)) return read_as<std::vector<double>>(json);
  return RawJson{json.dump()};
}

void write_param(JsonWriter& out, const Params::Value& value) {
  std::visit(
      [&]<class T>(const T& held) {
        if constexpr (std::is_same_v<T, RawJson>) {
          out.verbatim(held.text);
        } else {
          write(out, held);
        }
      },
      value);
}

void read(JsonValue json, Params& out, ReadContext /*context*/) {
  for (const auto& [key, value] : json.members()) out.set(std::string(key), read_param(value));
}

void write(JsonWriter& out, const Params& params) {
  out.begin_object();
  for (const auto& [key, value] : params.values()) write_param(out.key(key), value);
  out.end_object();
}

static void describe(auto& io, std::type_identity<GameSetup>) {
  io.required("name", &GameSetup::name);
  io.usual("version", &GameSetup::version);
  io.optional("options", &GameSetup::options);
}

static void read(JsonValue json, GameSetup& out, ReadContext context) {
  if (json.is_text()) {
    out.name = json.text();
  } else {
    read_object(json, out, context);
  }
}

static void write(JsonWriter& out, const GameSetup& game) { write_object(out, game); }

static void describe(auto& io, std::type_identity<Scene>) {
  io.optional("name", &Scene::name);
  io.optional("tick_hz", &Scene::tick_hz);
  io.usual("gravity", &Scene::gravity);
  io.optional("velocity_iterations", &Scene::velocity_iterations);
  io.optional("position_iterations", &Scene::position_iterations);
  io.optional("allow_sleep", &Scene::allow_sleep);
  io.optional("warm_starting", &Scene::warm_starting);
  io.optional("continuous", &Scene::continuous);
  io.optional("sub_stepping", &Scene::sub_stepping);
  io.optional("auto_clear_forces", &Scene::auto_clear_forces);
  io.usual("game", &Scene::game);
  io.optional("seed", &Scene::seed);
  io.optional("policy", &Scene::policy);
  io.required("bodies", &Scene::bodies);
  io.optional("joints", &Scene::joints);
}

void check_tick_hz(JsonValue json, double rate) {
  if (rate < limits::min_tick_hz || rate > limits::max_tick_hz) {
    json.expected(fmt::format("a tick rate from {} to {}", limits::min_tick_hz, limits::max_tick_hz).c_str());
  }
}

void read(JsonValue json, Scene& out, ReadContext context) {
  Members members(json, context);
  if (const JsonValue format = members.take_required("format"); format.text() != "tickscope-scene")
    format.expected("\"tickscope-scene\"");
  read_version(members, "scene", scene_version);
  if (const auto rate = members.take("tick_hz")) check_tick_hz(*rate, rate->number());
  if (const auto bodies = members.take("bodies"); bodies && bodies->size() > limits::bodies)
    bodies->fail(fmt::format("more than {} bodies", limits::bodies));
  read_fields(members, out);
  for (std::size_t i = 0; i < out.joints.size(); ++i) {
    if (!Members(json.get("joints")[i], {}).take("id")) out.joints[i].id = static_cast<JointId>(i);
  }
  if (context.warnings != nullptr)
    std::ranges::move(warnings_about(out), std::back_inserter(*context.warnings));
}

void write(JsonWriter& out, const Scene& scene) {
  out.begin_object().field("format", "tickscope-scene").field("version", scene_version);
  write_fields(out, scene);
  out.end_object();
}

}  // namespace tickscope
