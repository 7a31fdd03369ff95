// The storage behind a parsed JSON text. Everything else reads it through JsonValue.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "engine/format/json/word.h"

namespace tickscope {

struct JsonNode {
  /// A number is `natural` or `negative` if it is written in plain digits and 64 bits hold it.
  enum class Kind : std::uint8_t { null, boolean, natural, negative, real, text, array, object };

  /// The number's bits, the place of a text in `JsonTree::texts`, or that of the first child in its level.
  std::uint64_t content = 0;
  std::uint64_t key_head = 0;
  std::uint32_t key_start = 0;  ///< In `JsonTree::source`.
  std::uint32_t key_size = 0;
  std::uint32_t children = 0;
  std::uint16_t level = 0;
  Kind kind = Kind::null;
};

/// The nodes of each level of nesting are in one list, so a node's children lie side by side. Parsing into
/// the same tree again uses its memory again, and so allocates nothing for most lines of a log.
struct JsonTree {
  /// A larger object has its members sorted by key. Sorting the small ones would cost more than it saves.
  static constexpr std::size_t most_unsorted = 16;

  std::string source;          ///< With escapes decoded in place.
  std::size_t text_bytes = 0;  ///< How much of `source` is the text.
  std::vector<std::vector<JsonNode>> levels;
  std::vector<std::string> texts;  ///< The last ones may be left from an earlier parse.

  const JsonNode& root() const { return levels[0][0]; }
  /// Of an array or an object.
  [[gnu::always_inline]] std::span<const JsonNode> children_of(const JsonNode& node) const {
    return {levels[node.level + 1].data() + node.content, node.children};
  }
  std::string_view key_of(const JsonNode& node) const {
    return {source.data() + node.key_start, node.key_size};
  }
  bool is_before(const JsonNode& a, const JsonNode& b) const {
    return a.key_head != b.key_head ? __builtin_bswap64(a.key_head) < __builtin_bswap64(b.key_head)
                                    : key_of(a) < key_of(b);
  }
};

/// Takes standard JSON only, with no key twice. It does not say what is wrong with anything else, and the
/// tree then holds nothing of use.
bool parse_strict_json(std::string_view text, std::size_t most_nesting, JsonTree& tree);

}  // namespace tickscope
