// Changes to UTF-8 text that are the same in every locale.
#pragma once

#include <string>
#include <string_view>

namespace tickscope {

/// Only A to Z change.
inline std::string ascii_lower(std::string text) {
  for (char& c : text) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return text;
}

/// The text if it fits. Otherwise the whole characters that do, and then `ending`.
inline std::string cut_text(std::string_view text, std::size_t most_bytes, std::string_view ending) {
  if (text.size() <= most_bytes) return std::string(text);
  while (most_bytes > 0 && (text[most_bytes] & 0xC0) == 0x80) --most_bytes;
  return std::string(text.substr(0, most_bytes)).append(ending);
}

}  // namespace tickscope
