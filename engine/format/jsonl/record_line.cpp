#include "engine/format/jsonl/record_line.h"

#include "engine/format/json/record_json.h"
#include "engine/format/jsonl/parse_record.h"
#include "engine/format/text/text_reader.h"

namespace tickscope {
namespace {

using LineKind = RecordLine::Kind;
constexpr auto nowhere = std::string_view::npos;
constexpr std::string_view blanks{" \t\r\n\0", 5};

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

/// One past the bracket that closes the one at `start`.
std::size_t closing_of(std::string_view text, std::size_t start) {
  int depth = 0;
  bool quoted = false;
  for (std::size_t i = start; i < text.size(); ++i) {
    const char c = text[i];
    if (quoted && c == '\\') ++i;
    if (c == '"') quoted = !quoted;
    if (quoted) continue;
    if (c == '{' || c == '[') ++depth;
    if ((c == '}' || c == ']') && --depth == 0) return i + 1;
  }
  return nowhere;
}

/// What follows `key:`, with the key in either kind of quotes or in none.
std::optional<std::string_view> text_after_key(std::string_view text, std::string_view key) {
  for (std::size_t at = text.find(key); at != nowhere; at = text.find(key, at + 1)) {
    const std::size_t colon = text.find_first_not_of("\"' ", at + key.size());
    const bool whole = at > 0 && std::string_view("\"'{, ").find(text[at - 1]) != nowhere;
    if (whole && colon != nowhere && text[colon] == ':') return trimmed(text.substr(colon + 1));
  }
  return std::nullopt;
}

/// Whether text that is not JSON was meant as a record. A game may well print its own messages, with a `type`
/// and no `tick`.
bool seems_a_record(std::string_view text) {
  const auto has_json_key = [&](const char* key) {
    return text.find('"' + std::string(key) + '"') != nowhere;
  };
  if (has_json_key("tick") && (has_json_key("type") || has_json_key("bodies") || has_json_key("shapes")))
    return true;
  const auto value = text_after_key(text, "type");
  if (!value) return false;
  if (value->empty() || !(value->starts_with('"') || value->starts_with('\'')))
    return value->empty() && text.starts_with("{\"type\"");
  const std::size_t close = value->find(value->front(), 1);
  if (close == nowhere) return text.starts_with('{') && has_json_key("type");
  const std::string_view type = value->substr(1, close - 1);
  return is_known_type(type, recording_version) &&
         (has_json_key("type") || text_after_key(text, "tick") || text_after_key(text, "tick_hz"));
}

/// Other JSON may have a `type` or a `tick` too. One that lacks either is ours only if the rest says so.
bool is_our_record(JsonValue json) {
  const auto has_any = [&](std::initializer_list<const char*> keys) {
    return std::ranges::any_of(keys, [&](const char* key) { return json.find(key).has_value(); });
  };
  const auto type = json.find("type");
  if (json.find("tick")) return type || has_any({"bodies", "shapes", "actions", "shooter", "Type"});
  if (!type) return has_any({"tick_hz"}) ? has_any({"format"}) : has_any({"Type"}) && has_any({"Tick"});
  if (!type->is_text() || !is_known_type(type->text(), recording_version)) return false;
  if (type->text() == "header")
    return has_any({"format", "tick_hz", "version"}) || json.members().size() == 1;
  return json.members().size() == 1 ||
         has_any({"bodies", "shapes", "actions", "shooter", "set", "layer", "key", "Tick", "ticks"}) ||
         (type->text() == "mark" && has_any({"text"})) ||
         (from_name<ChangeKind>(type->text()) && has_any({"id"}) && json.members().size() == 2);
}

RecordLine find_in(std::string_view line, bool may_unwrap);

/// Docker and many loggers put each line of output into a JSON object of their own.
RecordLine unwrapped(JsonValue json) {
  for (const auto& [key, value] : json.members()) {
    const bool nested = value.is_object() && value.find("type") && is_our_record(value) &&
                        (value.find("tick") || value.find("format"));
    if (!nested && !(value.is_text() && value.text().find("\"type\"") != nowhere)) continue;
    RecordLine inner = find_in(nested ? value.dump() : value.text(), false);
    inner.surrounded = true;
    if (inner.kind != LineKind::other) return inner;
  }
  return {};
}

/// `text` is a part of `line`.
RecordLine parsed(std::string_view line, std::string_view text, bool may_unwrap) {
  RecordLine found{.kind = LineKind::record};
  const std::size_t start = text.data() - line.data();
  try {
    // Spaces keep the columns of a message right.
    found.record = start == 0 ? parse_record(text, found.mended)
                              : parse_record(std::string(start, ' ').append(text), found.mended);
  } catch (const JsonSyntaxError& error) {
    const bool closed = closing_of(text, 0) != nowhere;
    if (!seems_a_record(text))
      return {!closed && (text.starts_with("{\"") || line == "{") ? LineKind::fragment : LineKind::other};
    return {.kind = closed ? LineKind::wrong : LineKind::unclosed,
            .problem = error.what() +
                       std::string(error.cut_short() ? "; each record must be whole on one line" : "")};
  }
  const JsonValue json = found.record->root();
  if (!is_our_record(json)) return may_unwrap ? unwrapped(json) : RecordLine{};
  return found;
}

RecordLine find_in(std::string_view line, bool may_unwrap) {
  constexpr int most_tries = 16;
  const std::string_view all = trimmed(line);
  if (all.starts_with('#')) return {};
  RecordLine best;
  std::size_t at = line.find('{');
  if (all.starts_with('{') && all.ends_with('}')) {
    best = parsed(line, all, may_unwrap);
    if (best.record) return best;
  }
  for (int tries = 0; at != nowhere && tries < most_tries; ++tries) {
    const std::size_t end = closing_of(line, at);
    RecordLine found = parsed(line, trimmed(line.substr(at, end - at)), may_unwrap);
    const std::string_view before = trimmed(line.substr(0, at));
    const std::string_view after = end == nowhere ? "" : trimmed(line.substr(end));
    if (found.record && seems_a_record(after)) {
      return {.kind = LineKind::wrong,
              .problem = before.ends_with('[')
                             ? "write one record a line, with no list around them"
                             : "a second value follows the first; a recording has one whole "
                               "record on each line"};
    }
    found.surrounded = found.surrounded || !before.empty() || !(after.empty() || is_comment(after));
    // A game that starts again may append its header to the line at which it crashed.
    if (found.record && (found.is_header() || best.problem.empty() || tries == 0)) return found;
    if (!found.record && best.problem.empty() && found.kind != LineKind::other) best = std::move(found);
    at = line.find('{', end == nowhere ? at + 1 : end);
  }
  if (best.kind == LineKind::other && all.starts_with('"') && seems_a_record(all))
    return {.kind = LineKind::wrong, .problem = "each record must be whole on one line, from { to }"};
  return best;
}

}  // namespace

std::string_view RecordLine::type() const {
  const auto found = record->root().find("type");
  return found && found->is_text() ? std::string_view(found->text()) : "";
}

RecordLine find_record(std::string_view line) { return find_in(line, true); }

}  // namespace tickscope
