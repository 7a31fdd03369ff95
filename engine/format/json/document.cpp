// Reads any JSON text with nlohmann_json, which can say what is wrong with one, and where.
#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "engine/format/json/mend.h"
#include "engine/format/json/value.h"
#include "engine/model/limits.h"

namespace tickscope {
namespace {

/// nlohmann_json's own document lets a second key replace the first, and nests without limit.
class TreeBuilder {
  using Json = nlohmann::json;
  using Kind = JsonNode::Kind;

 public:
  TreeBuilder(JsonTree& tree, std::string_view text, std::size_t most_nesting)
      : tree_(&tree), text_(text), most_nesting_(most_nesting) {
    tree.clear(text.size());
  }

  bool null() { return number(Kind::null, std::uint64_t{0}); }
  bool boolean(bool value) { return number(Kind::boolean, std::uint64_t{value}); }
  bool number_integer(std::int64_t value) { return number(Kind::negative, value); }
  bool number_unsigned(std::uint64_t value) { return number(Kind::natural, value); }
  bool number_float(double value, const std::string& /*text*/) { return number(Kind::real, value); }
  bool string(const std::string& value) {
    tree_->set_text(next(), value);
    return true;
  }
  static bool binary(Json::binary_t& /*value*/) { return false; }
  bool start_object(std::size_t /*size*/) { return open(Kind::object); }
  bool start_array(std::size_t /*size*/) { return open(Kind::array); }
  bool end_object() { return end_array(); }
  bool end_array() {
    if (const JsonNode* twice = tree_->close(*open_.back()))
      throw JsonSyntaxError(path_to(*twice) + ": this key is given twice", false);
    open_.pop_back();
    return true;
  }
  bool key(const std::string& name) {
    tree_->set_key(tree_->add(open_.size()), name);
    return true;
  }
  bool parse_error(std::size_t position, const std::string& /*token*/, const Json::exception& error) const {
    throw syntax_error(text_, position, error.what());
  }

 private:
  JsonNode& next() {
    const bool has_key = !open_.empty() && open_.back()->kind == Kind::object;
    return has_key ? tree_->levels[open_.size()].back() : tree_->add(open_.size());
  }
  template <class Number>
  bool number(Kind kind, Number value) {
    JsonTree::set_number(next(), kind, value);
    return true;
  }
  bool open(Kind kind) {
    if (open_.size() >= most_nesting_)
      throw JsonSyntaxError(fmt::format("nested more than {} levels deep", most_nesting_), false);
    open_.push_back(&next());
    tree_->open(*open_.back(), kind);
    return true;
  }
  std::string path_to(const JsonNode& member) const {
    std::string path;
    for (std::size_t level = 1; level <= open_.size(); ++level) {
      const JsonNode& parent = *open_[level - 1];
      const JsonNode& node = level < open_.size() ? *open_[level] : member;
      path += parent.kind == Kind::array
                  ? fmt::format("[{}]", tree_->levels[level].size() - 1 - parent.content)
                  : fmt::format("{}{}", level > 1 ? "." : "", tree_->key_of(node));
    }
    return path;
  }

  JsonTree* tree_;
  std::string_view text_;
  std::size_t most_nesting_;
  std::vector<JsonNode*> open_;
};

}  // namespace

JsonDocument::JsonDocument(std::string_view text, std::size_t outer_levels) {
  auto tree = std::make_shared<JsonTree>();
  const auto parse = [&](std::string_view source) {
    TreeBuilder builder(*tree, source, limits::nesting - outer_levels);
    nlohmann::json::sax_parse(source, &builder, nlohmann::json::input_format_t::json, true, true);
  };
  try {
    parse(text);
  } catch (const JsonSyntaxError&) {
    const std::string mended = with_whole_surrogates(text);
    if (mended == text) throw;
    parse(mended);
  }
  // The parser takes a zero byte for the end, and would drop whatever follows.
  if (text.find_first_not_of('\0', text.find('\0')) != std::string_view::npos)
    throw JsonSyntaxError("not valid JSON: the text holds a zero byte", false);
  tree_ = std::move(tree);
}

}  // namespace tickscope
