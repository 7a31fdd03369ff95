// Tells a record, even a wrong one, from the other JSON and text that a game prints.
#pragma once

#include "engine/format/json/value.h"

namespace tickscope {

enum class Likeness : std::uint8_t {
  none,
  weak,    ///< A game's own message may look the same.
  strong,  ///< It has a type of ours, a tick, and a field of that type.
};

/// `version` is the log's, which decides what the types are.
Likeness likeness_to_record(JsonValue object, int version);
/// Whether its likeness is strong, with `type` and `tick` spelt right. False for a header.
bool is_surely_a_record(JsonValue object, int version);
/// For text that is not JSON. `before` is what stands in front of it on its line.
Likeness likeness_to_record(std::string_view text, std::string_view before, int version);
/// Whether the line is the end of a record, or one line of a record that is spread over several.
bool lacks_its_start(std::string_view line, int version);

/// A game may have record types of its own, but one like "Frame", or one with rows of bodies, is likely a
/// slip.
bool seems_misspelt(JsonValue record, std::string_view type, int version);

}  // namespace tickscope
