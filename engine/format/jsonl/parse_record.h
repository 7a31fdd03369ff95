// Parses one line of a JSON Lines recording.
#pragma once

#include "engine/format/json/mend.h"
#include "engine/format/json/value.h"

namespace tickscope {

/// A physics blow-up is just the capture that is wanted, so the ways of writing one are read as null. It sets
/// `mended` if there was any.
inline JsonDocument parse_record(std::string_view line, bool& mended) {
  try {
    return JsonDocument(line);
  } catch (const JsonSyntaxError& error) {
    const std::string text = with_null_for_non_finite(line);
    if (error.cut_short() || text == line) throw;
    JsonDocument document(text);
    mended = true;
    return document;
  }
}

}  // namespace tickscope
