#include "engine/format/jsonl/record_line.h"

#include "engine/format/jsonl/parse_record.h"
#include "engine/format/jsonl/record_signs.h"

namespace tickscope {
namespace {

using LineKind = RecordLine::Kind;
constexpr auto nowhere = std::string_view::npos;

/// Zeros at the end are space that was set aside and never written.
std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
  return text.substr(0, text.find_last_not_of(std::string_view(" \t\r\n\0", 5)) + 1);
}

/// One past the bracket or the quote that closes the one at `start`.
std::size_t closing_of(std::string_view text, std::size_t start) {
  int depth = 0;
  bool quoted = false;
  for (std::size_t i = start; i < text.size(); ++i) {
    const char c = text[i];
    if (quoted && c == '\\') ++i;
    if (c == '"') quoted = !quoted;
    if (quoted) continue;
    if (c == '{' || c == '[') ++depth;
    if (c == '}' || c == ']') --depth;
    if (depth == 0) return i + 1;
  }
  return nowhere;
}

/// A terminal's colours may stand anywhere in a line, and are never part of JSON.
std::string without_colors(std::string_view line) {
  std::string text;
  for (std::size_t at = line.find("\x1b["); at != nowhere; at = line.find("\x1b[")) {
    text += line.substr(0, at);
    const std::size_t last = line.find_first_not_of("0123456789;?", at + 2);
    line.remove_prefix(last == nowhere ? line.size() : last + 1);
  }
  return text.append(line);
}

class RecordFinder {
 public:
  /// Docker may wrap the line of a logger that has wrapped the record.
  explicit RecordFinder(int version, int wrappers_left = 2)
      : version_(version), wrappers_left_(wrappers_left) {}

  RecordLine find(std::string_view line) const {
    if (line.find("\x1b[") == nowhere) return find_in(line);
    RecordLine found = find_in(without_colors(line));
    found.surrounded = true;
    return found;
  }

 private:
  bool seems_a_record(std::string_view text) const {
    return likeness_to_record(text, "", version_) != Likeness::none;
  }

  RecordLine find_wrapped(std::string_view text) const {
    if (wrappers_left_ == 0 || text.find_first_of("{\"") == nowhere) return {};
    RecordLine inner = RecordFinder(version_, wrappers_left_ - 1).find(text);
    inner.surrounded = true;
    if (inner.kind == LineKind::unclosed) inner.problem += "; if a logger has split it, join its parts";
    return inner.is_ours() ? inner : RecordLine{};
  }

  /// Docker and many loggers put each line of output into a JSON object of their own.
  RecordLine unwrapped(JsonValue json) const {
    for (const auto& [key, value] : json.members()) {
      const bool nested = value.is_object() && likeness_to_record(value, version_) != Likeness::none &&
                          (value.find("tick") || value.find("format"));
      if (!nested && !value.is_text()) continue;
      if (RecordLine inner = find_wrapped(nested ? value.dump() : value.text()); inner.is_ours())
        return inner;
    }
    return {};
  }

  /// For a record in quotes, as logfmt has it: msg="{\"type\":...}".
  RecordLine unquoted(std::string_view line, std::size_t brace) const {
    const std::size_t quote = line.rfind('"', brace);
    if (quote == nowhere || !line.substr(brace).starts_with("{\\\"")) return {};
    try {
      const JsonDocument text(line.substr(quote, closing_of(line, quote) - quote));
      return find_wrapped(text.root().text());
    } catch (const JsonSyntaxError&) {
      return {};  // It is then judged as any other text that is not JSON.
    }
  }

  RecordLine judged(JsonDocument document, bool mended) const {
    if (!document.root().is_object()) return {};
    const Likeness likeness = likeness_to_record(document.root(), version_);
    if (likeness == Likeness::none) return unwrapped(document.root());
    return {.kind = LineKind::record,
            .record = std::move(document),
            .doubtful = likeness == Likeness::weak,
            .mended = mended};
  }

  /// Of the text from the brace at `start` to `end`, which is nowhere if it is not closed.
  RecordLine parsed(std::string_view line, std::size_t start, std::size_t end) const {
    const std::string_view text = trimmed(line.substr(start, end - start));
    const std::string_view before = trimmed(line.substr(0, start));
    try {
      bool mended = false;
      // Spaces keep the columns of a message right.
      JsonDocument document = parse_record(std::string(start, ' ').append(text), mended);
      return judged(std::move(document), mended);
    } catch (const JsonSyntaxError& error) {
      if (RecordLine inner = unquoted(line, start); inner.is_ours()) return inner;
      const Likeness likeness = likeness_to_record(text, before, version_);
      const bool starts_json = text.starts_with("{\"") || (text == "{" && before.empty());
      if (likeness == Likeness::none)
        return {end == nowhere && starts_json ? LineKind::fragment : LineKind::other};
      return {.kind = end == nowhere ? LineKind::unclosed : LineKind::wrong,
              .problem = error.what() +
                         std::string(error.cut_short() ? "; each record must be whole on one line" : ""),
              .surrounded = !before.empty(),
              .doubtful = likeness == Likeness::weak};
    }
  }

  /// As `parsed`, minding what else is on the line.
  RecordLine in_its_place(std::string_view line, std::size_t start, std::size_t end) const {
    RecordLine found = parsed(line, start, end);
    if (!found.record) return found;
    const std::string_view before = trimmed(line.substr(0, start));
    const std::string_view after = end == nowhere ? "" : trimmed(line.substr(end));
    // It is the source of a call, in a stack trace or in a script that lies among the logs.
    if (found.is_header() && before.ends_with('(') && after.starts_with(')')) return {};
    found.surrounded = true;
    if (!seems_a_record(after)) return found;
    return {
        .kind = LineKind::wrong,
        .problem = before.ends_with('[')
                       ? "write one record a line, with no list around them"
                       : "a second value follows the first; a recording has one whole record on each line"};
  }

  /// Tries each brace that is not inside a whole object.
  RecordLine search(std::string_view line) const {
    constexpr int most_tries = 32;
    RecordLine first;
    std::size_t at = line.find('{');
    bool after_record = false;
    for (int tries = 0; at != nowhere && tries < most_tries;) {
      const std::size_t end = closing_of(line, at);
      after_record = after_record || (first.is_ours() && seems_a_record(line.substr(0, at)));
      // After a broken record only a header counts: a game that starts again appends it to the torn line.
      if (!after_record || line.substr(at, end - at).find("header") != nowhere) {
        ++tries;
        RecordLine found = in_its_place(line, at, end);
        if (first.kind != LineKind::other && line.find("{\"") < at) found.follows_torn = true;
        if (found.is_header() || (found.record && !after_record)) return found;
        if (!first.is_ours() && !found.record && found.kind != LineKind::other) first = std::move(found);
      } else if (end == nowhere) {
        break;
      }
      at = line.find('{', end == nowhere ? at + 1 : end);
    }
    if (first.is_ours()) return first;
    if (at != nowhere && seems_a_record(line.substr(at)))
      return {.kind = LineKind::wrong, .problem = "too many braces stand in front of the record"};
    if (lacks_its_start(trimmed(line), version_))
      return {.kind = LineKind::wrong, .problem = "each record must be whole on one line, from { to }"};
    return first;
  }

  RecordLine find_in(std::string_view line) const {
    const std::string_view all = trimmed(line);
    if (all.empty()) return {line.find('\0') != nowhere ? LineKind::fragment : LineKind::other};
    if (all.starts_with('#')) return {};
    if (all.starts_with('{') || all.starts_with("/*")) {
      try {
        bool mended = false;
        JsonDocument document = parse_record(line, mended);
        return judged(std::move(document), mended);
      } catch (const JsonSyntaxError&) {
        return search(line);
      }
    }
    return search(line);
  }

  int version_;
  int wrappers_left_;
};

}  // namespace

std::string_view RecordLine::type() const {
  const auto found = record ? record->root().find("type") : std::nullopt;
  return found && found->is_text() ? std::string_view(found->text()) : "";
}

RecordLine find_record(std::string_view line, int version) { return RecordFinder(version).find(line); }

}  // namespace tickscope
