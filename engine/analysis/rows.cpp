#include "engine/analysis/rows.h"

#include "engine/io/text_reader.h"

namespace tickscope {
namespace {

std::optional<std::string_view> unless_empty(const std::string& text) {
  return text.empty() ? std::nullopt : std::optional<std::string_view>(text);
}

template <class Take>
void each_field(const std::string& file, const Verdict& verdict, Take take) {
  take("file", unless_empty(file));
  take("id", verdict.id);
  take("tick", verdict.tick);
  take("shooter", verdict.shooter);
  take("shooter_name", unless_empty(verdict.shooter_name));
  take("rtt_ms", verdict.rtt_ms);
  take("requested_ms", verdict.rewind.requested_ms);
  take("used_ms", verdict.rewind.used_ms);
  take("clamped", verdict.rewind.clamped());
  take("time_error_ms", verdict.time_error_ms);
  take("hit", verdict.hit);
  take("hit_name", unless_empty(verdict.hit_name));
  take("part", unless_empty(verdict.part));
  take("distance", verdict.distance);
  take("behind_cover", verdict.behind_cover);
  take("outcome", verdict.outcome);
  take("cause", verdict.cause);
  take("lost", verdict.lost);
  take("explanation", unless_empty(verdict.explanation));
  take("suspicions", verdict.suspicions);
}

std::string cell(std::optional<std::string_view> raw_text) {
  if (!raw_text) return "";
  const std::string text = printable(*raw_text);
  const std::size_t first = text.find_first_not_of(' ');
  const bool risky =
      first != std::string::npos && std::string_view("=+-@").find(text[first]) != std::string::npos;
  std::string quoted = risky ? "\"'" : "\"";
  for (const char c : text) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

std::string cell(const std::vector<std::string>& sentences) {
  std::string text;
  for (const std::string& sentence : sentences) text.append(text.empty() ? "" : " ").append(sentence);
  return cell(unless_empty(text));
}

template <class T>
std::string cell(const T& value) {
  if constexpr (NamedEnum<T>) {
    return name_of(value);
  } else {
    const std::string text = JsonWriter().value(value).text();
    return text == "null" ? "" : text;
  }
}

}  // namespace

void write_json_row(JsonWriter& json, const std::string& file, const Verdict& verdict) {
  json.begin_object();
  each_field(file, verdict, [&]<class T>(const char* name, const T& value) {
    if constexpr (std::is_same_v<T, std::vector<std::string>>) {
      json.key(name).begin_array();
      for (const std::string& sentence : value) json.value(sentence);
      json.end_array();
    } else {
      json.field(name, value);
    }
  });
  json.end_object();
}

std::string csv_text(std::string_view text) { return cell(std::optional(text)); }

std::string csv_heading() {
  std::string line;
  each_field("", Verdict{}, [&](const char* name, const auto&) { line.append(name).append(","); });
  line.back() = '\n';
  return line;
}

std::string csv_row(const std::string& file, const Verdict& verdict) {
  std::string line;
  each_field(file, verdict, [&](const char*, const auto& value) { line.append(cell(value)).append(","); });
  line.back() = '\n';
  return line;
}

}  // namespace tickscope
