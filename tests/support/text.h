// Looks for words in what a test was told.
#pragma once

#include <string_view>

namespace tickscope::test {

inline bool has(std::string_view text, std::string_view words) {
  return text.find(words) != std::string_view::npos;
}

}  // namespace tickscope::test
