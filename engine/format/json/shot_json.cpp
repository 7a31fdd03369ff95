#include "engine/format/json/shot_json.h"

#include <fmt/core.h>

#include "engine/format/json/record_fields.h"
#include "engine/format/json/record_json.h"

namespace tickscope {

static void describe(auto& io, std::type_identity<BodyShapes>) {
  io.required("id", &BodyShapes::id);
  io.required("shapes", &BodyShapes::shapes);
}

static void read(JsonValue json, BodyShapes& out, ReadContext context) { read_object(json, out, context); }
static void write(JsonWriter& out, const BodyShapes& shapes) { write_object(out, shapes); }

static void describe(auto& io, std::type_identity<ShotSide>) {
  io.optional("part", &ShotSide::part);
  io.optional("used_ms", &ShotSide::used_ms);
  io.optional("origin", &ShotSide::origin);
  io.optional("direction", &ShotSide::direction);
  io.optional("poses", &ShotSide::poses);
  io.optional("shapes", &ShotSide::shapes);
  io.optional("absent", &ShotSide::absent);
}

static void describe_version_2(auto& io, std::type_identity<ShotSide>) {
  io.optional("hits", &ShotSide::hits);
  io.optional("used_tick", &ShotSide::used_tick);
  io.optional("refused", &ShotSide::refused);
}

static void describe_version_2(auto& io, std::type_identity<Attack>) {
  io.optional("key", &Attack::key);
  io.optional("pellet", &Attack::pellet);
  io.optional("weapon", &Attack::weapon);
  io.optional("pierce", &Attack::pierce);
  io.optional("shape", &Attack::shape);
  io.optional("projectile", &Attack::projectile);
}

template <class T>
static void read_version_2(Members& members, T& out) {
  FieldReader<T> reader(members, out);
  if (members.context().version >= 2) describe_version_2(reader, std::type_identity<T>{});
}

template <class T>
static void write_version_2(JsonWriter& out, const T& value) {
  FieldWriter<T> writer(out, value);
  describe_version_2(writer, std::type_identity<T>{});
}

static void read(JsonValue json, ShotSide& out, ReadContext context) {
  Members members(json, context);
  out.hit_logged = context.version < 2 || json.find("hit");
  if (out.hit_logged) read(members.take_required("hit"), out.hit, context);
  // Released files may hold anything under these names, and that stays an unknown field.
  for (const auto& [key, size] : {std::pair{"range", &out.range}, {"width", &out.width}}) {
    const auto value = json.find(key);
    if (value && value->is_number() && value->number() >= 0 && value->number() < 1e38)
      read(members.take_required(key), *size, context);
  }
  read_version_2(members, out);
  read_fields(members, out);
}

static void write(JsonWriter& out, const ShotSide& side) {
  out.begin_object();
  if (side.hit_logged) out.field("hit", side.hit);
  if (side.range) out.field("range", *side.range);
  if (side.width) out.field("width", *side.width);
  write_version_2(out, side);
  write_fields(out, side);
  out.end_object();
}

static void describe(auto& io, std::type_identity<Shot>) {
  io.optional("now_ms", &Shot::now_ms);
  io.optional("view_ms", &Shot::view_ms);
  io.optional("ignore", &Shot::ignore);
  io.bits("mask", &Shot::mask);
  io.optional("client", &Shot::client);
  io.optional("server", &Shot::server);
}

static void describe(auto& io, std::type_identity<Fire>) {
  io.required("tick", &Fire::tick);
  io.optional("time_ms", &Fire::time_ms);
  io.required("shooter", &Fire::shooter);
  io.required("origin", &Fire::origin);
  io.required("direction", &Fire::direction);
  io.optional("range", &Fire::range);
  io.optional("width", &Fire::width);
  io.optional("ignore", &Fire::ignore);
  io.bits("mask", &Fire::mask);
  io.optional("view_ms", &Fire::view_ms);
  io.optional("hits", &Fire::hits);
  io.optional("part", &Fire::part);
}

static void describe(auto& io, std::type_identity<ProjectileHit>) {
  io.required("tick", &ProjectileHit::tick);
  io.required("shooter", &ProjectileHit::shooter);
  io.required("key", &ProjectileHit::key);
  io.optional("pellet", &ProjectileHit::pellet);
  io.required("hit", &ProjectileHit::hit);
  io.optional("part", &ProjectileHit::part);
  io.optional("client", &ProjectileHit::client);
}

namespace {

/// An entry may be repeated, but which of two that differ is meant cannot be known.
template <class Entry>
void refuse_rivals(JsonValue side, const char* key, const std::vector<Entry>& entries, ReadContext context) {
  std::map<BodyId, const Entry*> seen;
  for (const Entry& entry : entries) {
    if (*seen.try_emplace(entry.id, &entry).first->second == entry) continue;
    side.get(key).fail(fmt::format("body {} is given twice, with different values",
                                   JsonWriter().use_ids(context.ids).value(entry.id).text()));
  }
}

void check_ray(JsonValue json, std::optional<Vec2> direction, std::optional<float> range, float width) {
  if (direction == Vec2{}) json.get("direction").fail("a direction cannot be zero");
  if (range && *range <= 0) json.get("range").expected("more than 0");
  if (width < 0) json.get("width").expected("0 or more");
}

void check_shot(JsonValue json, const Shot& shot, ReadContext context) {
  if (!shot.server || !shot.server->refused) {
    check_ray(json, shot.direction, shot.unlogged.range ? std::nullopt : std::optional(shot.range),
              shot.width);
  }
  if (shot.client) check_ray(json.get("client"), shot.client->direction, std::nullopt, 0);
  if (shot.rtt_ms < 0) json.get("rtt_ms").expected("0 or more");
  if (shot.interp_ms < 0) json.get("interp_ms").expected("0 or more");
  for (const auto& [name, side] : {std::pair{"client", &shot.client}, {"server", &shot.server}}) {
    if (!*side) continue;
    refuse_rivals(json.get(name), "poses", (*side)->poses, context);
    refuse_rivals(json.get(name), "shapes", (*side)->shapes, context);
  }
}

bool is_refused(JsonValue shot) {
  const auto server = shot.find("server");
  const auto reason = server && server->is_object() ? server->find("refused") : std::nullopt;
  return reason && !reason->is_null();
}

}  // namespace

Shot read_shot(JsonValue json, ReadContext context) {
  Members members = record_members(json, context);
  Shot shot;
  read_version_2(members, shot.attack);
  // Returns whether the field is left out.
  const auto take = [&](const char* key, auto& field, bool needed) {
    const auto value = needed || context.version < 2 ? members.take_required(key) : members.take(key);
    if (value) read(*value, field, context);
    return !value;
  };
  const bool aimed = !is_refused(json);
  take("tick", shot.tick, true);
  shot.unlogged.id = take("id", shot.id, false);
  take("shooter", shot.shooter, true);
  shot.unlogged.origin = take("origin", shot.origin, aimed);
  shot.unlogged.direction = take("direction", shot.direction, aimed);
  shot.unlogged.range = take("range", shot.range, aimed && shot.attack.is_ray());
  if (const auto width = members.take("width")) read(*width, shot.width, context);
  shot.unlogged.rtt_ms = take("rtt_ms", shot.rtt_ms, false);
  shot.unlogged.interp_ms = take("interp_ms", shot.interp_ms, false);
  read_fields(members, shot);
  if (const auto time = json.find("time_ms"); context.version >= 2 && !shot.now_ms && time)
    read(*time, shot.now_ms, context);
  check_shot(json, shot, context);
  return shot;
}

std::string json_of(const Shot& shot, const IdTable* ids) {
  JsonWriter out = begin_record("shot", ids);
  out.field("tick", shot.tick);
  if (!shot.unlogged.id) out.field("id", shot.id);
  out.field("shooter", shot.shooter);
  write_version_2(out, shot.attack);
  if (!shot.unlogged.origin) out.field("origin", shot.origin);
  if (!shot.unlogged.direction) out.field("direction", shot.direction);
  if (!shot.unlogged.range) out.field("range", shot.range);
  if (shot.width != 0) out.field("width", shot.width);
  if (!shot.unlogged.rtt_ms) out.field("rtt_ms", shot.rtt_ms);
  if (!shot.unlogged.interp_ms) out.field("interp_ms", shot.interp_ms);
  write_fields(out, shot);
  return out.end_object().text();
}

Fire read_fire(JsonValue json, ReadContext context) {
  Members members = record_members(json, context);
  Fire fire;
  read_version_2(members, fire.attack);
  if (!fire.attack.key) members.take_required("key").key();
  if (fire.attack.is_ray()) members.take_required("range").number();
  fire.hit_logged = json.find("hit").has_value();
  if (const auto hit = members.take("hit")) read(*hit, fire.hit, context);
  read_fields(members, fire);
  check_ray(json, fire.direction, fire.range, fire.width);
  return fire;
}

std::string json_of(const Fire& fire, const IdTable* ids) {
  JsonWriter out = begin_record("fire", ids);
  write_version_2(out, fire.attack);
  if (fire.hit_logged) out.field("hit", fire.hit);
  write_fields(out, fire);
  return out.end_object().text();
}

ProjectileHit read_hit(JsonValue json, ReadContext context) {
  return read_record<ProjectileHit>(json, context);
}

std::string json_of(const ProjectileHit& hit, const IdTable* ids) { return record_json("hit", hit, ids); }

}  // namespace tickscope
