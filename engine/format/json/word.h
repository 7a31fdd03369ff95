// A short key or type of record as one number, which is compared in one step.
#pragma once

#include <cstdint>
#include <string_view>

namespace tickscope {

/// The first eight bytes, with the first in the highest place, so that heads sort as their texts do.
constexpr std::uint64_t head_of(std::string_view text) {
  std::uint64_t head = 0;
  for (std::size_t i = 0; i < text.size() && i < 8; ++i)
    head |= std::uint64_t{static_cast<std::uint8_t>(text[i])} << (56 - 8 * i);
  return head;
}

/// A different number for each word of up to eight letters, as all types of record are. 0 for longer text.
constexpr std::uint64_t word_of(std::string_view text) {
  return text.size() > 8 || text.ends_with('\0') ? 0 : head_of(text);
}

}  // namespace tickscope
