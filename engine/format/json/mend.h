// Turns what ordinary exporters write, and the parser refuses, into what it takes. It is only for text that
// has failed to parse.
#pragma once

#include <string>
#include <string_view>

namespace tickscope {

/// Python writes NaN and Infinity, and printf nan and inf. Outside strings, each becomes null.
std::string with_null_for_non_finite(std::string_view text);
/// JavaScript escapes half of an emoji when a name was cut in its middle. Each half becomes U+FFFD.
std::string with_whole_surrogates(std::string_view text);

}  // namespace tickscope
