#include "engine/format/printable.h"

#include <fmt/core.h>

#include <algorithm>

namespace tickscope {
namespace {

/// The control at the start of the text that would turn the rest of a line round, or else 0.
char32_t direction_control(std::string_view text) {
  if (text.size() < 3 || text[0] != '\xE2' || (text[1] & 0xC0) != 0x80 || (text[2] & 0xC0) != 0x80) return 0;
  const char32_t code = 0x2000 | (text[1] & 0x3F) << 6 | (text[2] & 0x3F);
  return (code >= 0x202A && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069) ? code : 0;
}

/// `as_json` leaves alone the line ends between values, and writes only escapes that JSON has.
std::string with_controls_escaped(std::string_view text, bool as_json) {
  std::size_t i = std::ranges::find_if(text, [](char c) { return c < ' ' || c > '~'; }) - text.begin();
  std::string shown(text.substr(0, i));
  for (; i < text.size(); ++i) {
    if (const char32_t code = direction_control(text.substr(i))) {
      shown += fmt::format("\\u{:04x}", static_cast<unsigned>(code));
      i += 2;
      continue;
    }
    auto byte = static_cast<unsigned char>(text[i]);
    // U+0080 to U+009F are controls too, and take two bytes.
    const bool wide_control =
        byte == 0xC2 && i + 1 < text.size() && static_cast<unsigned char>(text[i + 1]) < 0xA0;
    if (wide_control) byte = static_cast<unsigned char>(text[++i]);
    if ((byte < 0x20 && !as_json) || byte == 0x7F || wide_control) {
      shown += fmt::format("\\{}{:02x}", as_json ? "u00" : "x", byte);
    } else {
      shown += text[i];
    }
  }
  return shown;
}

}  // namespace

std::string printable(std::string_view text) { return with_controls_escaped(text, false); }

std::string printable_json(std::string_view json) { return with_controls_escaped(json, true); }

}  // namespace tickscope
