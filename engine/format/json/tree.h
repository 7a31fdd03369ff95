// The storage behind a parsed JSON text. Everything else reads it through JsonValue.
#pragma once

#include <bit>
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
  std::uint32_t key_start = 0;  ///< In `JsonTree::keys`.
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

  std::string keys;
  std::size_t text_bytes = 0;  ///< Of the text that it was parsed from.
  std::vector<std::vector<JsonNode>> levels;
  std::vector<std::string> texts;  ///< Those past `texts_used` are left from an earlier parse.
  std::size_t texts_used = 0;

  const JsonNode& root() const { return levels[0][0]; }
  /// Of an array or an object.
  std::span<const JsonNode> children_of(const JsonNode& node) const {
    return {levels[node.level + 1].data() + node.content, node.children};
  }
  std::string_view key_of(const JsonNode& node) const {
    return {keys.data() + node.key_start, node.key_size};
  }
  bool is_before(const JsonNode& a, const JsonNode& b) const {
    return a.key_head != b.key_head ? a.key_head < b.key_head : key_of(a) < key_of(b);
  }

  // A parser builds it with these, depth first. A node stays in place while deeper ones are added.
  void clear(std::size_t bytes_of_text);
  JsonNode& add(std::size_t level) {
    JsonNode& node = levels[level].emplace_back();
    node.level = static_cast<std::uint16_t>(level);
    return node;
  }
  void set_key(JsonNode& node, std::string_view key) {
    node.key_head = head_of(key);
    node.key_start = static_cast<std::uint32_t>(keys.size());
    node.key_size = static_cast<std::uint32_t>(key.size());
    keys += key;
  }
  template <class Number>
  static void set_number(JsonNode& node, JsonNode::Kind kind, Number number) {
    node.kind = kind;
    node.content = std::bit_cast<std::uint64_t>(number);
  }
  void set_text(JsonNode& node, std::string_view text) {
    if (texts_used == texts.size()) texts.emplace_back();
    texts[texts_used] = text;
    node.kind = JsonNode::Kind::text;
    node.content = texts_used++;
  }
  void open(JsonNode& node, JsonNode::Kind kind);
  /// Returns a member whose key is there twice, or null.
  const JsonNode* close(JsonNode& node);
};

}  // namespace tickscope
