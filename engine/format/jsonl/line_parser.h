// Parses line after line with simdjson, using the same memory again.
#pragma once

#include "engine/format/json/value.h"
#include "tickscope/model/note.h"

namespace tickscope {

class JsonLineParser {
 public:
  JsonLineParser();
  JsonLineParser(const JsonLineParser&) = delete;
  JsonLineParser& operator=(const JsonLineParser&) = delete;
  ~JsonLineParser();

  /// False unless the text is standard JSON with no whole number beyond 64 bits. A JsonDocument then reads
  /// it, or says what is wrong.
  bool load(std::string_view text);
  /// Of the text that was loaded, until the next is. Empty if it has a key twice, or is nested too deep.
  std::optional<JsonValue> value();
  std::optional<JsonValue> parse(std::string_view text) { return load(text) ? value() : std::nullopt; }
  /// Sets the note to what `read_note` gives for that text in a log of this version, if it is a `value`,
  /// `send` or `receive` with no unknown field and no fault. Pass the same note each time: making one costs
  /// as much as reading it.
  bool plain_note(int version, Note& note) const;

 private:
  struct Library;
  std::unique_ptr<Library> library_;
  JsonTree tree_;
};

}  // namespace tickscope
