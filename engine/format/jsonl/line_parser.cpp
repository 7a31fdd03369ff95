#include "engine/format/jsonl/line_parser.h"

#include <simdjson.h>

#include "engine/model/limits.h"

namespace tickscope {
namespace {

bool fill_node(JsonTree& tree, JsonNode& node, simdjson::dom::element element);

[[gnu::flatten]] bool fill_children(JsonTree& tree, JsonNode& node, simdjson::dom::element element) {
  if (node.level >= limits::nesting) return false;
  const std::size_t level = node.level + 1U;
  if (element.is_array()) {
    tree.open(node, JsonNode::Kind::array);
    const simdjson::dom::array items = element.get_array().value_unsafe();
    for (const simdjson::dom::element item : items) {
      if (!fill_node(tree, tree.add(level), item)) return false;
    }
  } else {
    tree.open(node, JsonNode::Kind::object);
    const simdjson::dom::object members = element.get_object().value_unsafe();
    for (const auto& [key, value] : members) {
      JsonNode& member = tree.add(level);
      tree.set_key(member, key);
      if (!fill_node(tree, member, value)) return false;
    }
  }
  return tree.close(node) == nullptr;
}

bool fill_node(JsonTree& tree, JsonNode& node, simdjson::dom::element element) {
  using enum simdjson::dom::element_type;
  using Kind = JsonNode::Kind;
  switch (element.type()) {
    case DOUBLE: JsonTree::set_number(node, Kind::real, element.get_double().value_unsafe()); break;
    case INT64: {
      const std::int64_t number = element.get_int64().value_unsafe();
      JsonTree::set_number(node, number < 0 ? Kind::negative : Kind::natural, number);
      break;
    }
    case UINT64: JsonTree::set_number(node, Kind::natural, element.get_uint64().value_unsafe()); break;
    case BOOL:
      JsonTree::set_number(node, Kind::boolean, std::uint64_t{element.get_bool().value_unsafe()});
      break;
    case STRING: tree.set_text(node, element.get_string().value_unsafe()); break;
    case NULL_VALUE: break;
    default: return fill_children(tree, node, element);
  }
  return true;
}

}  // namespace

struct JsonLineParser::Library {
  simdjson::dom::parser parser;
};

JsonLineParser::JsonLineParser() : library_(std::make_unique<Library>()) {}
JsonLineParser::~JsonLineParser() = default;

std::optional<JsonValue> JsonLineParser::parse(std::string_view text) {
  simdjson::dom::element root;
  if (library_->parser.parse(text.data(), text.size()).get(root) != simdjson::SUCCESS) return std::nullopt;
  tree_.clear(text.size());
  if (!fill_node(tree_, tree_.add(0), root)) return std::nullopt;
  return JsonValue(&tree_.root(), &tree_);
}

}  // namespace tickscope
