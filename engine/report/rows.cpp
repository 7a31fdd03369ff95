#include "engine/report/rows.h"

#include "engine/report/csv.h"

namespace tickscope {
namespace {

void write_sequels(JsonWriter& json, std::span<const Sequel> sequels) {
  json.begin_array();
  for (const Sequel& sequel : sequels) {
    json.begin_object().field("kind", sequel.kind);
    json.field("tick", sequel.ticks.first).field("end_tick", sequel.ticks.last).key("bodies").begin_array();
    for (const BodyId id : sequel.bodies) json.value(id);
    json.end_array().field("message", sequel.message).end_object();
  }
  json.end_array();
}

void write_cell(JsonWriter& json, const Cell& cell) {
  std::visit(
      [&]<class T>(const T& value) {
        if constexpr (std::is_same_v<T, std::monostate>) {
          json.null();
        } else if constexpr (std::is_same_v<T, Keyword>) {
          json.value(value.name);
        } else if constexpr (std::is_same_v<T, std::span<const Sequel>>) {
          write_sequels(json, value);
        } else if constexpr (requires { json.value(value); }) {
          json.value(value);
        } else {
          json.begin_array();
          for (const auto& item : value) json.value(item);
          json.end_array();
        }
      },
      cell);
}

std::string csv_cell(const Cell& cell, const IdTable* ids) {
  if (const auto* key = std::get_if<Key>(&cell)) return key->is_string ? csv_text(key->text) : key->text;
  if (const auto* text = std::get_if<std::string_view>(&cell)) return csv_text(*text);
  if (const auto* word = std::get_if<Keyword>(&cell)) return std::string(word->name);
  if (const auto* sentences = std::get_if<std::span<const std::string>>(&cell)) {
    std::string text;
    for (const std::string& sentence : *sentences) text.append(text.empty() ? "" : " ").append(sentence);
    return text.empty() ? "" : csv_text(text);
  }
  JsonWriter json;
  write_cell(json.use_ids(ids), cell);
  return json.text() == "null" ? "" : json.text().starts_with('[') ? csv_text(json.text()) : json.text();
}

}  // namespace

void write_json_row(JsonWriter& json, const Finding& finding, std::optional<std::string_view> file) {
  json.use_ids(finding.ids.get()).begin_object();
  if (file) json.field("file", *file);
  for (const FindingKind::Column& column : finding.kind->columns)
    write_cell(json.key(column.name), column.of(finding));
  json.end_object().use_ids(nullptr);
}

std::string csv_heading(const FindingKind& kind) {
  std::string line = "file";
  for (const FindingKind::Column& column : kind.columns) line.append(",").append(column.name);
  return line + "\n";
}

std::string csv_row(const Finding& finding, std::string_view file) {
  std::string line = csv_text(file);
  for (const FindingKind::Column& column : finding.kind->columns)
    line.append(",").append(csv_cell(column.of(finding), finding.ids.get()));
  return line + "\n";
}

}  // namespace tickscope
