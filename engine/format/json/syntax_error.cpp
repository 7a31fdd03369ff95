#include "engine/format/json/syntax_error.h"

#include <fmt/core.h>

#include <algorithm>

namespace tickscope {

JsonSyntaxError syntax_error(std::string_view text, std::size_t position, std::string_view parser_message) {
  const std::string_view before = text.substr(0, position > 0 ? position - 1 : 0);
  std::string place = fmt::format("column {}", before.size() - (before.rfind('\n') + 1) + 1);
  if (text.find('\n') != std::string_view::npos)
    place = fmt::format("line {}, {}", std::ranges::count(before, '\n') + 1, place);
  std::string cause(parser_message);
  const std::size_t detail = cause.find(" - ");
  cause = cause.substr(detail != std::string::npos ? detail + 3 : cause.find("] ") + 2, 160);
  if (cause.find("ill-formed UTF-8") != std::string::npos)
    cause = "the text is not UTF-8; save the file as UTF-8";
  const std::string_view around = text.substr(std::min(before.size(), text.size()), 3);
  if (around == "NaN" || around == "Inf" || around == "inf" ||
      text.substr(before.size() - std::min<std::size_t>(before.size(), 1)).starts_with("nan"))
    cause = "JSON has no NaN or infinity";
  if (cause.starts_with("unexpected '{'; expected end of input"))
    cause = "a second value follows the first; a recording has one whole record on each line";
  if (around.starts_with('\'')) cause = "JSON's text goes in double quotes, not single ones";
  if (cause.starts_with("unexpected number literal; expected string literal"))
    cause = "a number stands where a key should; was it written with a decimal comma?";
  if (cause.starts_with("unexpected '}'; expected string") ||
      cause.starts_with("unexpected ']'; expected '['"))
    cause = "a value is missing; JSON allows no comma after the last one";
  // After a power cut, the part of a file that was never written reads as zero bytes.
  const bool at_end = text.find_first_not_of('\0', before.size()) == std::string_view::npos;
  return {fmt::format("{}: not valid JSON: {}", place, cause), at_end};
}

}  // namespace tickscope
