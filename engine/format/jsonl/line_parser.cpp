#include "engine/format/jsonl/line_parser.h"

#include <simdjson.h>

#include "engine/format/jsonl/plain_note.h"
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
  simdjson::dom::element root;
  std::size_t text_bytes = 0;
};

JsonLineParser::JsonLineParser() : library_(std::make_unique<Library>()) {}
JsonLineParser::~JsonLineParser() = default;

bool JsonLineParser::load(std::string_view text) {
  library_->text_bytes = text.size();
  return library_->parser.parse(text.data(), text.size()).get(library_->root) == simdjson::SUCCESS;
}

std::optional<JsonValue> JsonLineParser::value() {
  tree_.clear(library_->text_bytes);
  if (!fill_node(tree_, tree_.add(0), library_->root)) return std::nullopt;
  return JsonValue(&tree_.root(), &tree_);
}

bool JsonLineParser::plain_note(int version, Note& note) const {
  return read_plain_note(library_->root, version, note);
}

}  // namespace tickscope
