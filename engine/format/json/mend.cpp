#include "engine/format/json/mend.h"

#include <charconv>

namespace tickscope {
namespace {

/// The UTF-16 unit of the \u escape at the start of the text, or else 0.
unsigned escaped_unit(std::string_view text) {
  unsigned unit = 0;
  if (text.size() < 6 || !text.starts_with("\\u")) return 0;
  return std::from_chars(&text[2], &text[2] + 4, unit, 16).ptr == &text[2] + 4 ? unit : 0;
}

/// The length of the word at the start of the text, or of as much of it as a torn line holds.
std::size_t non_finite_length(std::string_view text) {
  const std::size_t sign = text.starts_with('-') ? 1 : 0;
  text.remove_prefix(sign);
  for (const std::string_view word : {"NaN", "nan", "Infinity", "inf"}) {
    if (text.starts_with(word)) return sign + word.size();
    if (!text.empty() && word.starts_with(text)) return sign + text.size();
  }
  return 0;
}

}  // namespace

std::string with_null_for_non_finite(std::string_view text) {
  std::string mended;
  for (bool quoted = false; !text.empty();) {
    const std::size_t word = quoted ? 0 : non_finite_length(text);
    const std::string_view taken = text.substr(0, word > 0 ? word : text[0] == '\\' ? 2 : 1);
    if (taken == "\"") quoted = !quoted;
    mended += word > 0 ? "null" : taken;
    text.remove_prefix(taken.size());
  }
  return mended;
}

std::string with_whole_surrogates(std::string_view text) {
  std::string mended;
  while (!text.empty()) {
    const unsigned unit = escaped_unit(text);
    const bool pair = (unit & 0xFC00) == 0xD800 && (escaped_unit(text.substr(6)) & 0xFC00) == 0xDC00;
    const bool half = !pair && (unit & 0xF800) == 0xD800;
    const std::string_view taken = text.substr(0, pair ? 12 : half ? 6 : text[0] == '\\' ? 2 : 1);
    mended += half ? "\\ufffd" : taken;
    text.remove_prefix(taken.size());
  }
  return mended;
}

}  // namespace tickscope
