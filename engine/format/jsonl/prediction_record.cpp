#include "engine/format/jsonl/prediction_record.h"

#include "engine/format/jsonl/stored_values.h"

namespace tickscope {
namespace {

/// A stored line always starts with its type.
bool is_stored_as(std::string_view line, std::string_view type) {
  constexpr std::string_view start = R"({"type":")";
  return line.size() > start.size() + type.size() && line.substr(start.size(), type.size()) == type &&
         line[start.size() + type.size()] == '"';
}

Note prediction_note_of(DomValue json) {
  const std::string_view type = json["type"];
  const Tick tick = tick_in(json, "tick");
  const std::optional<std::uint64_t> number = member_as<std::uint64_t>(json, "id");
  const BodyId id{static_cast<std::uint32_t>(number.value_or(0))};
  if (type == "fields")
    return Fields{tick, number ? std::optional(id) : std::nullopt, field_list_in(json, "set")};
  FieldList state = field_list_in(json, "state");
  if (type == "override")
    return Override{tick, id, std::move(state),
                    std::string(member_as<std::string_view>(json, "why").value_or(""))};
  const std::optional<std::int64_t> seq = member_as<std::int64_t>(json, "seq");
  if (type == "correct") return Correction{tick, id, seq, std::move(state)};
  const std::optional<DomValue> input = member_as<DomValue>(json, "input");
  return InputStep{tick,
                   id,
                   seq,
                   input ? simdjson::minify(*input) : "",
                   std::move(state),
                   member_as<double>(json, "dt_ms"),
                   member_as<bool>(json, "replay").value_or(false)};
}

}  // namespace

struct PredictionRecordParser::Parser {
  simdjson::dom::parser dom;
};

PredictionRecordParser::PredictionRecordParser(Wanted wanted)
    : parser_(std::make_unique<Parser>()), wanted_(wanted) {}
PredictionRecordParser::PredictionRecordParser(PredictionRecordParser&&) noexcept = default;
PredictionRecordParser& PredictionRecordParser::operator=(PredictionRecordParser&&) noexcept = default;
PredictionRecordParser::~PredictionRecordParser() = default;

std::optional<Note> PredictionRecordParser::parse(std::string_view line) {
  const bool is_wanted =
      wanted_ == Wanted::fields
          ? is_stored_as(line, "fields")
          : is_stored_as(line, "step") || is_stored_as(line, "correct") || is_stored_as(line, "override");
  // Every line was checked before it was stored, so only a damaged file fails here.
  try {
    return is_wanted ? std::optional(prediction_note_of(parser_->dom.parse(line.data(), line.size())))
                     : std::nullopt;
  } catch (const simdjson::simdjson_error&) {
    return std::nullopt;
  }
}

}  // namespace tickscope
