// The slow way in for JSON text, for whatever the strict parser has refused.
#pragma once

#include <string>
#include <string_view>

namespace tickscope {

/// The same value as standard JSON. The text may have comments, a byte-order mark, halves of surrogate pairs,
/// and zero bytes at its end. Anything else that is wrong throws JsonSyntaxError, which says what and where.
std::string as_strict_json(std::string_view text, std::size_t most_nesting);

}  // namespace tickscope
