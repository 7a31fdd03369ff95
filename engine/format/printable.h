// Makes users' text safe to show.
#pragma once

#include <string>
#include <string_view>

namespace tickscope {

/// The text with control characters shown as escapes, so that a file cannot send commands to a terminal,
/// or make the words and numbers after a name read backwards.
std::string printable(std::string_view text);
/// Likewise, and still the same JSON value.
std::string printable_json(std::string_view json);

}  // namespace tickscope
