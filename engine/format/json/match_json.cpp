#include "engine/format/json/match_json.h"

#include <fmt/core.h>

#include <charconv>

#include "engine/format/json/record_fields.h"
#include "engine/format/json/shot_json.h"

namespace tickscope {

void read(JsonValue json, FieldList& out, ReadContext /*context*/) {
  // Lua and PHP write an empty table as a list.
  if (json.is_array() && json.size() == 0) return;
  out.reserve(json.member_count());
  json.visit_members([&](std::size_t index) {
    const auto [name, value] = json.member(index);
    FieldValue& field = out.emplace_back(name, FieldValue()).second;
    if (value.is_number()) {
      field = value.number();
    } else if (value.is_bool()) {
      field = value.boolean();
    } else if (value.is_text()) {
      field = value.text();
    } else if (!value.is_null()) {
      value.expected("a number, text, true, false or null, with a name for each part of a list or an object");
    }
  });
}

void write(JsonWriter& out, const FieldValue& value) {
  std::visit(
      [&]<class T>(const T& held) {
        if constexpr (std::is_same_v<T, std::monostate>) {
          out.null();
        } else {
          out.value(held);
        }
      },
      value);
}

void write(JsonWriter& out, const FieldList& fields) {
  out.begin_object();
  for (const auto& [name, value] : fields) write(out.key(name), value);
  out.end_object();
}

std::string read_peer_name(JsonValue json) {
  if (json.text().empty()) json.expected("a peer's name");
  json.check_id_length();
  return json.text();
}

static std::uint32_t read_color(JsonValue json) {
  const std::string& text = json.text();
  std::uint32_t color = 0;
  const char* end = text.data() + text.size();
  if (text.size() != 7 || text[0] != '#' || std::from_chars(text.data() + 1, end, color, 16).ptr != end)
    json.expected("a colour such as \"#ff8800\"");
  return color;
}

static void read(JsonValue json, DrawItem& out, ReadContext context) {
  Members members(json, context);
  int kinds = 0;
  for (const char* name : names_of(DrawKind{})) {
    const auto what = members.take(name);
    if (!what) continue;
    ++kinds;
    out.kind = *from_name<DrawKind>(name);
    if (out.kind == DrawKind::circle || out.kind == DrawKind::text) {
      out.kind == DrawKind::text ? read(*what, out.text, context) : read(*what, out.radius, context);
      if (out.radius < 0) what->expected("a radius of 0 or more");
      out.points = {read_as<Vec2>(members.take_required("at"))};
    } else {
      read(*what, out.points, context);
    }
  }
  if (kinds != 1) json.fail("an item needs exactly one of " + all_names<DrawKind>());
  if (const auto color = members.take("color")) out.color = read_color(*color);
  out.extra = members.unknown();
}

static void write(JsonWriter& out, const DrawItem& item) {
  out.begin_object().key(name_of(item.kind));
  switch (item.kind) {
    case DrawKind::circle: out.value(item.radius).field("at", item.points.at(0)); break;
    case DrawKind::text: out.value(item.text).field("at", item.points.at(0)); break;
    default: write(out, item.points);
  }
  if (item.color) out.field("color", fmt::format("#{:06x}", *item.color & 0xFFFFFF));
  out.verbatim(item.extra).end_object();
}

static void describe(auto& io, std::type_identity<Drawing>) {
  io.required("tick", &Drawing::tick);
  io.required("layer", &Drawing::layer);
  io.optional("ticks", &Drawing::ticks);
  io.required("items", &Drawing::items);
}

static void describe(auto& io, std::type_identity<Message>) {
  io.required("tick", &Message::tick);
  io.optional("time_ms", &Message::time_ms);
  io.required("kind", &Message::kind);
  io.required("key", &Message::key);
  io.optional("bytes", &Message::bytes);
}

static void describe(auto& io, std::type_identity<Fields>) {
  io.required("tick", &Fields::tick);
  io.optional("id", &Fields::id);
  io.required("set", &Fields::set);
}

static void describe(auto& io, std::type_identity<InputStep>) {
  io.required("tick", &InputStep::tick);
  io.required("id", &InputStep::id);
  io.required("seq", &InputStep::seq);
  io.optional("dt_ms", &InputStep::dt_ms);
  io.required("state", &InputStep::state);
  io.optional("replay", &InputStep::replay);
}

static void describe(auto& io, std::type_identity<Correction>) {
  io.required("tick", &Correction::tick);
  io.required("id", &Correction::id);
  io.required("seq", &Correction::seq);
  io.required("state", &Correction::state);
}

static void describe(auto& io, std::type_identity<Override>) {
  io.required("tick", &Override::tick);
  io.required("id", &Override::id);
  io.required("state", &Override::state);
  io.optional("why", &Override::why);
}

static void describe(auto& io, std::type_identity<PassRecord>) {
  io.required("tick", &PassRecord::tick);
  io.required("pass", &PassRecord::pass);
  io.required("json", &PassRecord::json);
  io.optional("standing", &PassRecord::standing);
}

namespace {

InputStep read_step(JsonValue json, ReadContext context) {
  Members members = record_members(json, context);
  InputStep step;
  if (json.find("input")) step.input = members.take_required("input").dump();
  read_fields(members, step);
  return step;
}

Rollback read_rollback(JsonValue json, ReadContext context) {
  Members members = record_members(json, context);
  Rollback rollback{read_as<Tick>(members.take_required("tick"))};
  if (context.ids == nullptr) {
    read(members.take_required("tickscope:from"), rollback.from, context);
    read(members.take_required("tickscope:pass"), rollback.pass, context);
  }
  rollback.extra = members.unknown();
  return rollback;
}

Confirm read_confirm(JsonValue json, ReadContext context) {
  Members members = record_members(json, context);
  const Tick tick = read_as<Tick>(members.take_required("tick"));
  const Tick before =
      context.ids == nullptr ? read_as<Tick>(members.take_required("tickscope:before")) : tick;
  return {tick, before, members.unknown()};
}

/// It is copied into JSON Lines as it is.
PassRecord read_pass_record(JsonValue json, ReadContext context) {
  auto record = read_record<PassRecord>(json, context);
  if (record.json.find_first_of("\r\n") != std::string::npos) json.get("json").expected("one line");
  return record;
}

}  // namespace

Note read_message(JsonValue json, bool sent, ReadContext context) {
  Members members = record_members(json, context);
  Note note(std::in_place_type<Message>);  // Filled where it is, since a log may be little else.
  auto& message = std::get<Message>(note);
  message.sent = sent;
  message.peer = read_peer_name(sent ? members.take_required("to") : members.take_required("from"));
  read_fields(members, message);
  return note;
}

std::optional<Note> read_match_note(JsonValue json, ReadContext context) {
  const std::string_view type = json.get("type").text();
  if (type == "fields") return read_record<Fields>(json, context);
  if (type == "step") return read_step(json, context);
  if (type == "correct") return read_record<Correction>(json, context);
  if (type == "override") return read_record<Override>(json, context);
  if (type == "draw") return read_record<Drawing>(json, context);
  if (type == "fire") return read_fire(json, context);
  if (type == "hit") return read_hit(json, context);
  if (type == "rollback") return read_rollback(json, context);
  if (type == "confirm") return read_confirm(json, context);
  if (type == "tickscope:pass" && context.ids == nullptr) return read_pass_record(json, context);
  return std::nullopt;
}

std::string json_of(const Message& message, const IdTable* /*ids*/) {
  JsonWriter out = begin_record(message.sent ? "send" : "receive");
  write_fields(out.field(message.sent ? "to" : "from", message.peer), message);
  return out.end_object().text();
}

std::string json_of(const Fields& fields, const IdTable* ids) { return record_json("fields", fields, ids); }
std::string json_of(const Drawing& drawing, const IdTable* ids) { return record_json("draw", drawing, ids); }

std::string json_of(const InputStep& step, const IdTable* ids) {
  JsonWriter out = begin_record("step", ids);
  write_fields(out, step);
  if (!step.input.empty()) out.key("input").verbatim(step.input);
  return out.end_object().text();
}

std::string json_of(const Correction& correction, const IdTable* ids) {
  return record_json("correct", correction, ids);
}

std::string json_of(const Override& record, const IdTable* ids) {
  return record_json("override", record, ids);
}

std::string json_of(const Rollback& rollback, const IdTable* ids) {
  JsonWriter out = begin_record("rollback");
  out.field("tick", rollback.tick);
  if (ids == nullptr) out.field("tickscope:from", rollback.from).field("tickscope:pass", rollback.pass);
  return out.verbatim(rollback.extra).end_object().text();
}

std::string json_of(const Confirm& confirm, const IdTable* ids) {
  JsonWriter out = begin_record("confirm");
  out.field("tick", ids == nullptr ? confirm.tick : confirm.before);
  if (ids == nullptr) out.field("tickscope:before", confirm.before);
  return out.verbatim(confirm.extra).end_object().text();
}

std::string json_of(const PassRecord& record, const IdTable* ids) {
  return ids == nullptr ? record_json("tickscope:pass", record, ids) : record.json;
}

}  // namespace tickscope
