#include "engine/format/json/record_json.h"

#include <fmt/core.h>

#include <charconv>

namespace tickscope {
namespace {

/// A game may have a `value` record of its own, which is then just an unknown one.
bool is_named_value(JsonValue json) {
  const auto name = json.find("name");
  const auto value = json.find("value");
  return name && name->is_text() && value && (value->is_number() || value->is_null());
}

Members record_members(JsonValue json, ReadContext context) {
  Members members(json, context);
  members.take("type");
  return members;
}

JsonWriter begin_record(std::string_view type) {
  JsonWriter out;
  out.begin_object().field("type", type);
  return out;
}

template <class T>
T read_record(JsonValue json, ReadContext context) {
  Members members = record_members(json, context);
  T record;
  read_fields(members, record);
  return record;
}

template <class T>
std::string record_json(std::string_view type, const T& record) {
  JsonWriter out = begin_record(type);
  write_fields(out, record);
  return out.end_object().text();
}

/// An entry may be repeated, but which of two that differ is meant cannot be known.
template <class Entry>
void refuse_rivals(JsonValue side, const char* key, const std::vector<Entry>& entries) {
  std::map<BodyId, const Entry*> seen;
  for (const Entry& entry : entries) {
    if (*seen.try_emplace(entry.id, &entry).first->second != entry)
      side.get(key).fail(fmt::format("body {} is given twice, with different values", entry.id));
  }
}

void check_shot(JsonValue json, const Shot& shot) {
  if (shot.direction == Vec2{}) json.get("direction").fail("a direction cannot be zero");
  if (shot.client && shot.client->direction == Vec2{})
    json.get("client").get("direction").fail("a direction cannot be zero");
  if (shot.range <= 0) json.get("range").expected("more than 0");
  if (shot.width < 0) json.get("width").expected("0 or more");
  if (shot.rtt_ms < 0) json.get("rtt_ms").expected("0 or more");
  if (shot.interp_ms < 0) json.get("interp_ms").expected("0 or more");
  for (const auto& [name, side] : {std::pair{"client", &shot.client}, {"server", &shot.server}}) {
    if (!*side) continue;
    refuse_rivals(json.get(name), "poses", (*side)->poses);
    refuse_rivals(json.get(name), "shapes", (*side)->shapes);
  }
}

}  // namespace

void read(JsonValue json, BodyRow& out, ReadContext context) {
  std::array<double, 8> v{};
  const std::size_t count = json.is_array() ? json.numbers(v) : 0;
  if (count != 4 && count != 7 && count != 8)
    json.expected("[id, x, y, angle] or [id, x, y, angle, vx, vy, spin]");
  read(json[0], out.id, context);
  if (count == 8) json[7].integer(0, BodyState::asleep | BodyState::no_velocity);
  out = row_of(v, count);
}

void write(JsonWriter& out, const BodyRow& row) {
  const BodyState& state = row.state;
  out.begin_array()
      .value(row.id)
      .value(state.pose.position.x)
      .value(state.pose.position.y)
      .value(state.pose.angle);
  if (state != BodyState{.pose = state.pose, .flags = BodyState::no_velocity}) {
    out.value(state.velocity.x).value(state.velocity.y).value(state.spin);
    if (state.flags != 0) out.value(state.flags);
  }
  out.end_array();
}

void read(JsonValue json, Contact& out, ReadContext context) {
  std::array<double, 9> v{};
  const std::size_t count = json.is_array() ? json.numbers(v) : 0;
  if (count < 6 || count > v.size())
    json.expected("[a, b, x, y, nx, ny], optionally with two impulses and a separation");
  read(json[0], out.a, context);
  read(json[1], out.b, context);
  out = contact_of(v);
}

void write(JsonWriter& out, const Contact& contact) {
  out.begin_array().value(contact.a).value(contact.b);
  for (const float number : {contact.point.x, contact.point.y, contact.normal.x, contact.normal.y,
                             contact.normal_impulse, contact.tangent_impulse, contact.separation}) {
    out.value(number);
  }
  out.end_array();
}

void read(JsonValue json, Action& out, ReadContext context) {
  const auto verb = json.is_object() ? json.find("do") : std::nullopt;
  if (!verb || !verb->is_text()) {
    out.foreign = json.dump();
    return;
  }
  out.verb = verb->text();
  for (const auto& [key, value] : json.members()) {
    if (key == "def" && out.verb == "spawn") {
      read(value, out.def, context);
    } else if (key != "do") {
      out.params.set(std::string(key), read_param(value));
    }
  }
}

void write(JsonWriter& out, const Action& action) {
  if (!action.foreign.empty()) {
    out.verbatim(action.foreign);
    return;
  }
  out.begin_object().field("do", action.verb);
  for (const auto& [key, value] : action.params.values()) write_param(out.key(key), value);
  if (action.def) write(out.key("def"), *action.def);
  out.end_object();
}

static void describe(auto& io, std::type_identity<BodyShapes>) {
  io.required("id", &BodyShapes::id);
  io.required("shapes", &BodyShapes::shapes);
}

static void read(JsonValue json, BodyShapes& out, ReadContext context) { read_object(json, out, context); }
static void write(JsonWriter& out, const BodyShapes& shapes) { write_object(out, shapes); }

static void describe(auto& io, std::type_identity<ShotSide>) {
  io.required("hit", &ShotSide::hit);
  io.optional("part", &ShotSide::part);
  io.optional("used_ms", &ShotSide::used_ms);
  io.optional("origin", &ShotSide::origin);
  io.optional("direction", &ShotSide::direction);
  io.optional("poses", &ShotSide::poses);
  io.optional("shapes", &ShotSide::shapes);
  io.optional("absent", &ShotSide::absent);
}

static void read(JsonValue json, ShotSide& out, ReadContext context) { read_object(json, out, context); }
static void write(JsonWriter& out, const ShotSide& side) { write_object(out, side); }

static void describe(auto& io, std::type_identity<Shot>) {
  io.required("tick", &Shot::tick);
  io.required("id", &Shot::id);
  io.required("shooter", &Shot::shooter);
  io.required("origin", &Shot::origin);
  io.required("direction", &Shot::direction);
  io.required("range", &Shot::range);
  io.optional("width", &Shot::width);
  io.required("rtt_ms", &Shot::rtt_ms);
  io.required("interp_ms", &Shot::interp_ms);
  io.optional("now_ms", &Shot::now_ms);
  io.optional("view_ms", &Shot::view_ms);
  io.optional("ignore", &Shot::ignore);
  io.bits("mask", &Shot::mask);
  io.optional("client", &Shot::client);
  io.optional("server", &Shot::server);
}

static void describe(auto& io, std::type_identity<Input>) {
  io.required("tick", &Input::tick);
  io.required("actions", &Input::actions);
}

static void describe(auto& io, std::type_identity<Mark>) {
  io.required("tick", &Mark::tick);
  io.required("text", &Mark::text);
  io.optional("simulated", &Mark::simulated);
}

static void describe(auto& io, std::type_identity<Header>) {
  io.required("tick_hz", &Header::tick_hz);
  io.optional("units_per_meter", &Header::units_per_meter);
  io.optional("y_down", &Header::y_down);
  io.optional("policy", &Header::policy);
  io.optional("recorded_with", &Header::recorded_with);
}

Header read_header(JsonValue json, ReadContext context) {
  Members members = record_members(json, context);
  if (const JsonValue format = members.take_required("format"); format.text() != "tickscope")
    format.expected("\"tickscope\"");
  check_version(members, "recording");
  const JsonValue rate = members.take_required("tick_hz");
  check_tick_hz(rate, rate.number());
  members.take("ends");
  Header header;
  // A capture may well use "scene" for the name of its level, which is then just an unknown field.
  if (const auto scene = json.find("scene"); scene && scene->is_object() && scene->find("format")) {
    read(*members.take("scene"), header.scene, {});
    const auto frames = members.take("frames");
    header.has_frames = frames && frames->boolean();
    header.policy = header.scene->policy;
  }
  read_fields(members, header);
  if (header.units_per_meter < 1e-9 || header.units_per_meter > 1e9)
    json.get("units_per_meter").expected("a number from 1e-9 to 1e9");
  if (header.scene && header.scene->tick_hz != header.tick_hz) {
    json.get("tick_hz").fail(fmt::format("differs from the scene's, which is {}", header.scene->tick_hz));
  }
  return header;
}

std::string header_json(const Header& header, bool ends) {
  JsonWriter out = begin_record("header");
  out.field("format", "tickscope").field("version", format_version);
  write_fields(out, header);
  // Left out, a replay's policy would be read as its scene's.
  if (header.scene && header.policy == Policy{} && header.scene->policy != Policy{})
    write(out.key("policy"), header.policy);
  if (ends) out.field("ends", true);
  if (header.scene) write(out.field("frames", header.has_frames).key("scene"), *header.scene);
  return out.end_object().text();
}

std::optional<Change> read_change(JsonValue json, ReadContext context) {
  const auto kind = from_name<ChangeKind>(json.get("type").text());
  if (!kind) return std::nullopt;
  Members members = record_members(json, context);
  Change change{*kind, read_as<Tick>(members.take_required("tick"))};
  if (kind == ChangeKind::joint) {
    const JsonValue joint = members.take_required("joint");
    change.id = read_as<std::uint32_t>(joint.get("id"));
    change.joint = std::make_shared<const JointDef>(read_as<JointDef>(joint, context));
  } else {
    change.id = read_as<std::uint32_t>(members.take_required("id"));
  }
  if (kind == ChangeKind::spawn || kind == ChangeKind::redefine) {
    auto body = std::make_shared<BodyDef>();
    read_body_fields(members, *body);
    change.body = std::move(body);
    return change;
  }
  if (kind == ChangeKind::reshape) {
    change.body = std::make_shared<const BodyDef>(
        BodyDef{.shapes = read_as<std::vector<Shape>>(members.take_required("shapes"), context)});
  }
  change.extra = members.unknown();
  return change;
}

std::string change_json(const Change& change) {
  JsonWriter out = begin_record(name_of(change.kind));
  out.field("tick", change.tick);
  switch (change.kind) {
    case ChangeKind::spawn:
    case ChangeKind::redefine: write_body_fields(out, *change.body); break;
    case ChangeKind::joint: write(out.key("joint"), *change.joint); break;
    case ChangeKind::reshape: write(out.field("id", change.id).key("shapes"), change.body->shapes); break;
    default: out.field("id", change.id);
  }
  return out.verbatim(change.extra).end_object().text();
}

Note read_note(JsonValue json, ReadContext context) {
  const std::string& type = json.get("type").text();
  if (type == "input") return read_record<Input>(json, context);
  if (type == "mark") return read_record<Mark>(json, context);
  if (type == "value" && is_named_value(json)) {
    Members members = record_members(json, context);
    const Tick tick = read_as<Tick>(members.take_required("tick"));
    const std::string name = members.take_required("name").text();
    const auto value = members.take("value");
    return NamedValue{tick, name, value ? value->number() : NAN, members.unknown()};
  }
  if (type != "shot") return UnknownRecord{read_as<Tick>(json.get("tick")), json.dump()};
  Shot shot = read_record<Shot>(json, context);
  check_shot(json, shot);
  return shot;
}

std::string note_json(const Note& note) {
  if (const auto* input = std::get_if<Input>(&note)) return record_json("input", *input);
  if (const auto* shot = std::get_if<Shot>(&note)) return record_json("shot", *shot);
  if (const auto* mark = std::get_if<Mark>(&note)) return record_json("mark", *mark);
  if (const auto* named = std::get_if<NamedValue>(&note)) {
    JsonWriter out = begin_record("value");
    out.field("tick", named->tick).field("name", named->name).field("value", named->value);
    return out.verbatim(named->extra).end_object().text();
  }
  return std::get<UnknownRecord>(note).json;
}

std::string hash_text(std::uint64_t hash) { return fmt::format("{:016x}", hash); }

std::optional<std::uint64_t> parse_hash(std::string_view text) {
  std::uint64_t hash = 0;
  const char* begin = text.data();
  const char* end = begin + text.size();
  if (text.size() != 16 || std::from_chars(begin, end, hash, 16).ptr != end) return std::nullopt;
  return hash;
}

}  // namespace tickscope
