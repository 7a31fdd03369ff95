// Walks the JSON Lines that are embedded in a block.
#pragma once

#include "engine/format/json/value.h"

namespace tickscope::tickrec {

template <class Take>
void for_each_line(std::string_view lines, Take&& take) {
  while (!lines.empty()) {
    const std::size_t end = std::min(lines.find('\n'), lines.size() - 1) + 1;
    take(JsonDocument(lines.substr(0, end)).root());
    lines.remove_prefix(end);
  }
}

}  // namespace tickscope::tickrec
