#include "engine/format/jsonl/state_record.h"

#include "engine/format/json/record_json.h"
#include "engine/format/jsonl/stored_values.h"

namespace tickscope {
namespace {

using DomType = simdjson::dom::element_type;

void write_alike(JsonWriter& out, DomValue json) {
  switch (json.type()) {
    case DomType::ARRAY: {
      const simdjson::dom::array items = json;
      out.begin_array();
      for (const DomValue item : items) write_alike(out, item);
      out.end_array();
      break;
    }
    case DomType::OBJECT: {
      const simdjson::dom::object object = json;
      std::vector<std::pair<std::string_view, DomValue>> members;
      for (const auto [key, value] : object) members.emplace_back(key, value);
      std::ranges::sort(members, {}, [](const auto& member) { return member.first; });
      out.begin_object();
      for (const auto& [key, value] : members) write_alike(out.key(key), value);
      out.end_object();
      break;
    }
    case DomType::INT64: out.value(json.get_int64().value()); break;
    case DomType::UINT64: out.value(json.get_uint64().value()); break;
    case DomType::DOUBLE: {
      const double number = json;
      const bool whole = number == std::floor(number) && std::abs(number) < 0x1p63;
      whole ? out.value(static_cast<std::int64_t>(number)) : out.value(number);
      break;
    }
    case DomType::STRING: out.value(json.get_string().value()); break;
    case DomType::BOOL: out.value(json.get_bool().value()); break;
    default: out.null();
  }
}

std::string alike_json(DomValue json) {
  JsonWriter out;
  write_alike(out, json);
  return out.text();
}

/// Text as it is, and any other value as JSON. Empty if it is null or missing.
std::optional<std::string> member_text(DomValue json, std::string_view key) {
  const auto value = member_as<DomValue>(json, key);
  if (!value || value->is_null()) return std::nullopt;
  return value->is_string() ? std::string(value->get_string().value()) : alike_json(*value);
}

}  // namespace

class StateRecordParser::Parser {
 public:
  Parser(IdTableRef ids, Wanted wanted) : ids_(std::move(ids)), wanted_(wanted) {}

  std::optional<StateRecord> parse(std::string_view line) {
    const auto has = [&](std::string_view text) { return line.find(text) != std::string_view::npos; };
    if (wanted_ == Wanted::rollbacks && !has(R"("rollback")") && !has(R"("confirm")")) return std::nullopt;
    if (wanted_ == Wanted::last_pass && line.starts_with(R"({"type":"tickscope:pass")") &&
        !has(R"("standing")"))
      return std::nullopt;
    const DomValue json = outer_.parse(line.data(), line.size());
    const std::string_view type = json["type"];
    if (type == "rollback" || type == "confirm") return turn_of(json, type);
    if (wanted_ == Wanted::rollbacks) return std::nullopt;
    if (type != "tickscope:pass") return record_of(json, {tick_in(json, "tick")}, false, line);

    const auto standing = member_as<std::string_view>(json, "standing");
    if (!standing && wanted_ == Wanted::last_pass) return std::nullopt;
    const std::string_view text = standing ? *standing : json["json"].get_string().value();
    return record_of(inner_.parse(text.data(), text.size()), {tick_in(json, "tick"), pass_in(json, "pass")},
                     !standing, text);
  }

 private:
  static std::uint32_t pass_in(DomValue json, std::string_view key) {
    return static_cast<std::uint32_t>(json[key].get_uint64().value());
  }
  static StateRecord turn_of(DomValue json, std::string_view type) {
    const Tick tick = tick_in(json, "tick");
    if (type == "confirm") return {tick, {}, Confirm{tick, tick_in(json, "tickscope:before")}};
    return {tick, {}, Rollback{tick, tick_in(json, "tickscope:from"), pass_in(json, "tickscope:pass")}};
  }

  /// For the rarer records, which go the general way. That may number an id, so it needs a table of its own.
  ReadContext general_context() {
    if (!own_ids_) own_ids_ = *ids_;
    return {.version = recording_version, .ids = &*own_ids_};
  }

  BodyId id_of(DomValue json, bool as_written) {
    if (!as_written) return BodyId{static_cast<std::uint32_t>(json.get_uint64().value())};
    if (json.is_uint64() && json.get_uint64().value() < IdTable::first_alias) return id_of(json, false);
    const Key key =
        json.is_string() ? Key::of(std::string(json.get_string().value())) : Key{alike_json(json)};
    const std::optional<std::uint32_t> known = ids_->find(key);
    return BodyId{known ? *known : general_context().ids->number_for(key)};
  }

  BodyRow row_in(DomValue json) {
    if (!json.is_array())
      return read_as<BodyRow>(JsonDocument(simdjson::minify(json)).root(), general_context());
    const simdjson::dom::array cells = json;
    std::array<double, 8> numbers{};
    std::size_t count = 0;
    for (const DomValue cell : cells) {
      if (count > 0 && count < numbers.size()) numbers[count] = cell.is_null() ? NAN : double{cell};
      ++count;
    }
    if (!is_row_length(count) || numbers[7] < 0 || numbers[7] > 3 || std::isnan(numbers[7]))
      throw InputError("not a row");
    return row_of(id_of(cells.at(0), true), numbers, count);
  }

  FrameRows frame_in(DomValue json) {
    FrameRows frame{.hash = member_text(json, "hash")};
    if (const auto number = frame.hash ? parse_hash(*frame.hash) : std::nullopt)
      frame.hash = hash_text(*number);
    if (const auto rows = member_as<simdjson::dom::array>(json, "bodies")) {
      for (const DomValue row : *rows) frame.rows.push_back(row_in(row));
    }
    return frame;
  }

  Fields fields_in(DomValue json, Tick tick, bool as_written) {
    Fields fields{tick};
    if (const auto id = member_as<DomValue>(json, "id"); id && !id->is_null())
      fields.id = id_of(*id, as_written);
    fields.set = field_list_in(json, "set");
    return fields;
  }

  /// Only a record that was set aside has its ids `as_written`.
  std::optional<StateRecord> record_of(DomValue json, StateRecord record, bool as_written,
                                       std::string_view text) {
    const std::string_view type = json["type"];
    if (type == "input") {
      record.content = PlayerInput{member_text(json, "player").value_or(""), alike_json(json["actions"]),
                                   member_as<bool>(json, "predicted").value_or(false)};
    } else if (type == "fields") {
      record.content = fields_in(json, record.tick, as_written);
    } else if (type == "frame" && as_written) {
      record.content = frame_in(json);
    } else if (as_written && from_name<ChangeKind>(type)) {
      record.content = *read_change(JsonDocument(text).root(), general_context());
    } else {
      return std::nullopt;
    }
    return record;
  }

  IdTableRef ids_;
  std::optional<IdTable> own_ids_;
  Wanted wanted_;
  simdjson::dom::parser outer_, inner_;
};

StateRecordParser::StateRecordParser(IdTableRef ids, Wanted wanted)
    : parser_(std::make_unique<Parser>(std::move(ids), wanted)) {}
StateRecordParser::StateRecordParser(StateRecordParser&&) noexcept = default;
StateRecordParser& StateRecordParser::operator=(StateRecordParser&&) noexcept = default;
StateRecordParser::~StateRecordParser() = default;

std::optional<StateRecord> StateRecordParser::parse(std::string_view line) {
  // Every line was checked before it was stored, so only a damaged file gets as far as these.
  try {
    return parser_->parse(line);
  } catch (const simdjson::simdjson_error&) {
    return std::nullopt;
  } catch (const InputError&) {
    return std::nullopt;
  }
}

}  // namespace tickscope
