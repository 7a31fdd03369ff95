// Tells well-formed UTF-8, which is all that JSON's text may hold.
#pragma once

#include <string_view>

namespace tickscope {

/// The length of the character beyond ASCII that the text starts with, or 0 if that is not well-formed.
inline std::size_t utf8_length(std::string_view text) {
  const auto is_within = [&](std::size_t index, int low, int high) {
    const int byte = index < text.size() ? static_cast<unsigned char>(text[index]) : 0;
    return byte >= low && byte <= high;
  };
  if (!is_within(0, 0xC2, 0xF4)) return 0;
  const int lead = static_cast<unsigned char>(text[0]);
  const std::size_t length = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
  for (std::size_t i = 2; i < length; ++i) {
    if (!is_within(i, 0x80, 0xBF)) return 0;
  }
  // The second byte rules out needlessly long forms, surrogates, and all beyond U+10FFFF.
  const int low = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
  const int high = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
  return is_within(1, low, high) ? length : 0;
}

}  // namespace tickscope
