// Parses line after line with simdjson, using the same memory again.
#pragma once

#include "engine/format/json/value.h"

namespace tickscope {

class JsonLineParser {
 public:
  JsonLineParser();
  JsonLineParser(const JsonLineParser&) = delete;
  JsonLineParser& operator=(const JsonLineParser&) = delete;
  ~JsonLineParser();

  /// The value lasts until the next call. Empty unless the text is standard JSON with no key twice and no
  /// whole number beyond 64 bits: a JsonDocument then reads it, or says what is wrong.
  std::optional<JsonValue> parse(std::string_view text);

 private:
  struct Library;
  std::unique_ptr<Library> library_;
  JsonTree tree_;
};

}  // namespace tickscope
