#include "engine/format/json/record_json.h"

#include <fmt/core.h>

#include <charconv>

#include "engine/format/json/lone_hash.h"
#include "engine/format/json/match_json.h"
#include "engine/format/json/record_fields.h"
#include "engine/format/json/shot_json.h"

namespace tickscope {
namespace {

std::optional<ChangeKind> change_kind_of(std::uint64_t type) {
  static constexpr auto words = [] {
    constexpr auto names = names_of(ChangeKind{});
    std::array<std::uint64_t, names.size()> all{};
    std::ranges::transform(names, all.begin(), [](const char* name) { return word_of(name); });
    return all;
  }();
  static_assert(std::ranges::count(words, 0) == 0);
  const auto index = static_cast<std::size_t>(std::ranges::find(words, type) - words.begin());
  return index < words.size() ? std::optional(static_cast<ChangeKind>(index)) : std::nullopt;
}

/// A game may have a `value` record of its own, which is then just an unknown one.
bool is_named_value(JsonValue json) {
  const auto name = json.find("name");
  const auto value = json.find("value");
  return name && name->is_text() && value && (value->is_number() || value->is_null());
}

/// Such as {"id":7,"x":1,"y":2}. Its other members are not kept, so each gets a warning.
BodyRow read_row_object(JsonValue json, ReadContext context) {
  Members members(json, {.warnings = context.warnings, .hints = context.hints});
  std::array<double, 8> v{};
  const auto number = [](JsonValue value) { return value.is_null() ? NAN : value.number(); };
  const auto take = [&](std::string_view key, std::size_t index) {
    const bool given = json.find(key).has_value();
    if (given) v[index] = number(members.take_required(key));
    return given;
  };
  const auto id = read_as<BodyId>(members.take_required("id"), context);
  v[1] = number(members.take_required("x"));
  v[2] = number(members.take_required("y"));
  members.take("angle");
  take("angle", 3);
  const bool moving = take("vx", 4);
  if (moving) v[5] = number(members.take_required("vy"));
  if (moving) take("spin", 6);
  members.drop_unknown();
  return row_of(id, v, moving ? 7 : 4);
}

}  // namespace

void read(JsonValue json, BodyRow& out, ReadContext context) {
  if (json.is_object()) {
    out = read_row_object(json, context);
    return;
  }
  std::array<double, 8> v{};
  const std::size_t count = json.is_array() ? json.numbers(v, 1) : 0;
  if (!is_row_length(count)) json.expected("[id, x, y, angle] or [id, x, y, angle, vx, vy, spin]");
  if (count == 8) json[7].integer(0, BodyState::asleep | BodyState::no_velocity);
  out = row_of(read_as<BodyId>(json[0], context), v, count);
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
  const std::size_t count = json.is_array() ? json.numbers(v, 2) : 0;
  if (count < 6 || count > v.size())
    json.expected("[a, b, x, y, nx, ny], optionally with two impulses and a separation");
  const auto a = read_as<BodyId>(json[0], context);
  out = contact_of(a, read_as<BodyId>(json[1], context), v);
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

static Peer read_peer(JsonValue json, ReadContext context) {
  Members members(json, context);
  Peer peer{read_peer_name(members.take_required("name")), read_as<Role>(members.take_required("role"))};
  peer.extra = members.unknown();
  return peer;
}

Header read_header(JsonValue json, ReadContext context) {
  Members members = record_members(json, context);
  if (const JsonValue format = members.take_required("format"); format.text() != "tickscope")
    format.expected("\"tickscope\"");
  Header header{.version = read_version(members, "recording", recording_version)};
  const JsonValue rate = members.take_required("tick_hz");
  check_tick_hz(rate, rate.number());
  members.take("ends");
  if (const auto peer = header.version >= 2 ? members.take("peer") : std::nullopt)
    header.peer = read_peer(*peer, context);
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
  out.field("format", "tickscope").field("version", header.version);
  if (header.peer) {
    out.key("peer").begin_object().field("name", header.peer->name).field("role", header.peer->role);
    out.verbatim(header.peer->extra).end_object();
  }
  write_fields(out, header);
  // Left out, a replay's policy would be read as its scene's.
  if (header.scene && header.policy == Policy{} && header.scene->policy != Policy{})
    write(out.key("policy"), header.policy);
  if (ends) out.field("ends", true);
  if (header.scene) write(out.field("frames", header.has_frames).key("scene"), *header.scene);
  return out.end_object().text();
}

std::optional<Change> read_change(JsonValue json, ReadContext context) {
  const auto kind = change_kind_of(word_of(json.get("type").text()));
  if (!kind) return std::nullopt;
  Members members = record_members(json, context);
  Change change{*kind, read_as<Tick>(members.take_required("tick"))};
  if (kind == ChangeKind::joint) {
    const JsonValue joint = members.take_required("joint");
    change.id = read_id(joint.get("id"), context);
    change.joint = std::make_shared<const JointDef>(read_as<JointDef>(joint, context));
  } else {
    change.id = read_id(members.take_required("id"), context);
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

std::string change_json(const Change& change, const IdTable* ids) {
  JsonWriter out = begin_record(name_of(change.kind), ids);
  const BodyId id{change.id};
  out.field("tick", change.tick);
  switch (change.kind) {
    case ChangeKind::spawn:
    case ChangeKind::redefine: write_body_fields(out, *change.body); break;
    case ChangeKind::joint: write(out.key("joint"), *change.joint); break;
    case ChangeKind::reshape: write(out.field("id", id).key("shapes"), change.body->shapes); break;
    default: out.field("id", id);
  }
  return out.verbatim(change.extra).end_object().text();
}

Note read_note(JsonValue json, ReadContext context) {
  const std::uint64_t type = word_of(json.get("type").text());
  if (type == word_of("input")) return read_record<Input>(json, context);
  if (type == word_of("mark")) return read_record<Mark>(json, context);
  if (type == word_of("value") && is_named_value(json)) {
    Members members = record_members(json, context);
    const Tick tick = read_as<Tick>(members.take_required("tick"));
    const std::string& name = members.take_required("name").text();
    const auto value = members.take("value");
    return NamedValue{tick, name, value ? value->number() : NAN, members.unknown()};
  }
  if (context.version >= 2 && (type == word_of("send") || type == word_of("receive")))
    return read_message(json, type == word_of("send"), context);
  if (type == word_of("shot")) return read_shot(json, context);
  if (auto note = context.version >= 2 ? read_match_note(json, context) : std::nullopt)
    return std::move(*note);
  return UnknownRecord{read_as<Tick>(json.get("tick")), json.dump()};
}

static std::string json_of(const Input& input, const IdTable* ids) {
  return record_json("input", input, ids);
}
static std::string json_of(const Mark& mark, const IdTable* ids) { return record_json("mark", mark, ids); }
static std::string json_of(const UnknownRecord& record, const IdTable* /*ids*/) { return record.json; }

[[gnu::flatten]] static std::string json_of(const NamedValue& named, const IdTable* /*ids*/) {
  JsonWriter out = begin_record("value");
  out.field("tick", named.tick).field("name", named.name).field("value", named.value);
  return out.verbatim(named.extra).end_object().take_text();
}

std::string note_json(const Note& note, const IdTable* ids) {
  return std::visit([&](const auto& record) { return json_of(record, ids); }, note);
}

bool is_known_type(std::string_view type, int version) {
  switch (word_of(type)) {
    case word_of("frame"):
    case word_of("input"):
    case word_of("shot"):
    case word_of("mark"):
    case word_of("value"):
    case word_of("header"):
    case word_of("end"): return true;
    case word_of("send"):
    case word_of("receive"):
    case word_of("fields"):
    case word_of("draw"):
    case word_of("fire"):
    case word_of("hit"):
    case word_of("step"):
    case word_of("correct"):
    case word_of("override"):
    case word_of("rollback"):
    case word_of("confirm"): return version >= 2;
    default: return change_kind_of(word_of(type)).has_value();
  }
}

std::optional<std::string> logged_hash(const Frame& frame) {
  if (frame.hash) return hash_text(*frame.hash);
  if (const auto hash = lone_hash(frame.extra)) return std::string(*hash);
  if (frame.extra.find("\"hash\"") == Extra::npos) return std::nullopt;
  const JsonDocument members("{" + frame.extra + "}");
  const auto hash = members.root().find("hash");
  if (!hash || hash->is_null()) return std::nullopt;
  return hash->is_text() ? hash->text() : hash->dump();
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
