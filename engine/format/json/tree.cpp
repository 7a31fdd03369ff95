#include "engine/format/json/tree.h"

#include <algorithm>
#include <functional>

namespace tickscope {

void JsonTree::clear(std::size_t bytes_of_text) {
  text_bytes = bytes_of_text;
  texts_used = 0;
  keys.clear();
  if (levels.empty()) levels.emplace_back();
  for (std::vector<JsonNode>& level : levels) level.clear();
}

void JsonTree::open(JsonNode& node, JsonNode::Kind kind) {
  if (node.level + 1U == levels.size()) levels.emplace_back().reserve(8);
  node.kind = kind;
  node.content = levels[node.level + 1].size();
}

const JsonNode* JsonTree::close(JsonNode& node) {
  const std::span members = std::span(levels[node.level + 1]).subspan(node.content);
  node.children = static_cast<std::uint32_t>(members.size());
  if (node.kind != JsonNode::Kind::object) return nullptr;
  const bool sorted = members.size() > most_unsorted;
  if (sorted) std::ranges::sort(members, std::bind_front(&JsonTree::is_before, this));
  for (std::size_t i = 1; i < members.size(); ++i) {
    for (std::size_t earlier = sorted ? i - 1 : 0; earlier < i; ++earlier) {
      if (members[earlier].key_head == members[i].key_head && key_of(members[earlier]) == key_of(members[i]))
        return &members[i];
    }
  }
  return nullptr;
}

}  // namespace tickscope
