// Wraps text between words. ImGui's own wrapping also breaks after a full stop, and so inside "11.4".
#pragma once

#include <algorithm>
#include <functional>
#include <string>

namespace tickscope::ui {

/// A space becomes a line end wherever the next word would pass `width`.
inline std::string break_at_spaces(std::string text, float width,
                                   const std::function<float(std::string_view)>& width_of) {
  float used = 0;
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t end = std::min(text.find_first_of(" \n", start), text.size());
    const float word = width_of(std::string_view(text).substr(start, end - start));
    if (used > 0 && used + word > width) {
      text[start - 1] = '\n';
      used = 0;
    }
    used = end < text.size() && text[end] == ' ' ? used + word + width_of(" ") : 0;
    start = end + 1;
  }
  return text;
}

}  // namespace tickscope::ui
