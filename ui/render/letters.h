// Text as the letters that ImGui must draw, which it does one by one from left to right.
#pragma once

#include <string>

namespace tickscope::ui {

/// Bytes that are not UTF-8 become U+FFFD.
std::u32string letters_of(std::string_view text);
std::string text_of(std::u32string_view letters);
/// Turns round each run of a right-to-left script, and joins Arabic letters. Each run is taken alone, so a
/// name never moves the words and numbers around it.
std::u32string in_drawing_order(std::u32string_view letters);

}  // namespace tickscope::ui
