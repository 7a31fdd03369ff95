// Parsed JSON whose errors name their path. Loading a log is mostly calls of the short methods, so those are
// inline.
#pragma once

#include <array>
#include <cmath>
#include <memory>
#include <optional>
#include <span>

#include "engine/format/json/syntax_error.h"
#include "engine/format/json/tree.h"
#include "tickscope/model/error.h"
#include "tickscope/model/ids.h"

namespace tickscope {

class JsonWriter;

/// A view into a JsonDocument. Asking for the wrong kind of value throws InputError.
class JsonValue {
  using Kind = JsonNode::Kind;

 public:
  bool is_null() const { return node_->kind == Kind::null; }
  bool is_bool() const { return node_->kind == Kind::boolean; }
  bool is_number() const { return node_->kind >= Kind::natural && node_->kind <= Kind::real; }
  bool is_text() const { return node_->kind == Kind::text; }
  bool is_array() const { return node_->kind == Kind::array; }
  bool is_object() const { return node_->kind == Kind::object; }
  /// Whether it is written in plain digits, and is less than this.
  bool is_natural_below(std::uint64_t limit) const {
    return node_->kind == Kind::natural && node_->content < limit;
  }

  bool boolean() const {
    if (!is_bool()) expected("true or false");
    return node_->content != 0;
  }
  [[gnu::always_inline]] double number() const {
    if (node_->kind == Kind::real) return std::bit_cast<double>(node_->content);
    if (node_->kind == Kind::natural) return static_cast<double>(node_->content);
    if (node_->kind != Kind::negative) expected("a number");
    return static_cast<double>(static_cast<std::int64_t>(node_->content));
  }
  /// Refuses a number that is too large for a float.
  float single() const;
  /// Takes 5.0 as well as 5.
  [[gnu::always_inline]] std::int64_t integer(std::int64_t low, std::int64_t high) const {
    const double value = is_number() ? number() : NAN;
    const bool whole = node_->kind == Kind::natural || value == std::floor(value);
    if (!whole || value < static_cast<double>(low) || value > static_cast<double>(high))
      expected_integer(low, high);
    return static_cast<std::int64_t>(value);
  }
  std::uint64_t unsigned_integer() const;
  [[gnu::always_inline]] const std::string& text() const {
    if (!is_text()) expected("text");
    return tree_->texts[node_->content];
  }
  /// A string, or a whole number that 64 bits hold.
  Key key() const;
  /// Refuses text that is too long for an id or a name.
  void check_id_length() const;

  std::size_t size() const {
    if (!is_array()) expected("a list");
    return node_->children;
  }
  JsonValue operator[](std::size_t index) const {
    if (index >= size()) expected_items(index + 1);
    return {&children()[index], tree_};
  }
  std::vector<JsonValue> items() const;
  /// Copies an array of numbers from item `first` on, with null as NaN, and returns its length. One that does
  /// not fit is not copied.
  std::size_t numbers(std::span<double> into, std::size_t first = 0) const {
    const std::size_t count = size();
    for (std::size_t i = first; count <= into.size() && i < count; ++i) {
      const JsonValue item(&children()[i], tree_);
      into[i] = item.is_null() ? NAN : item.number();
    }
    return count;
  }

  [[gnu::always_inline]] std::size_t member_count() const {
    if (!is_object()) expected("an object");
    return node_->children;
  }
  /// In no particular order. The index must be less than `member_count`.
  [[gnu::always_inline]] std::pair<std::string_view, JsonValue> member(std::size_t index) const {
    const JsonNode& node = children()[index];
    return {tree_->key_of(node), JsonValue(&node, tree_)};
  }

  /// `member_count` if there is no such member.
  [[gnu::always_inline]] std::size_t index_of(std::string_view key) const {
    if (member_count() > JsonTree::most_unsorted) return search(key);
    const std::uint64_t head = head_of(key);
    std::size_t index = 0;
    for (const JsonNode& node : children()) {
      if (node.key_head == head && node.key_size == key.size() &&
          (key.size() <= sizeof head || tree_->key_of(node) == key))
        break;
      ++index;
    }
    return index;
  }
  [[gnu::always_inline]] std::optional<JsonValue> find(std::string_view key) const {
    const std::size_t index = index_of(key);
    return index < node_->children ? std::optional(JsonValue(&children()[index], tree_)) : std::nullopt;
  }
  [[gnu::always_inline]] JsonValue get(std::string_view key) const {
    const std::size_t index = index_of(key);
    if (index == node_->children) expected_member(key);
    return {&children()[index], tree_};
  }
  /// In the order of their keys.
  std::vector<std::pair<std::string_view, JsonValue>> members() const;
  /// Calls `visit` with the index of each member that is `wanted`, in that order too.
  template <class Wanted, class Visit>
  void visit_members(const Wanted& wanted, const Visit& visit) const {
    const std::size_t count = member_count();
    std::array<std::uint8_t, JsonTree::most_unsorted> order{};
    std::size_t listed = 0;
    for (std::size_t i = 0; i < count; ++i) {
      if (!wanted(i)) continue;
      if (count > order.size()) {
        visit(i);
        continue;
      }
      std::size_t place = listed++;
      for (; place > 0 && tree_->is_before(children()[i], children()[order[place - 1]]); --place)
        order[place] = order[place - 1];
      order[place] = static_cast<std::uint8_t>(i);
    }
    for (std::size_t place = 0; place < listed; ++place) visit(std::size_t{order[place]});
  }
  template <class Visit>
  void visit_members(const Visit& visit) const {
    visit_members([](std::size_t /*index*/) { return true; }, visit);
  }

  /// With no spaces, and with keys in order.
  std::string dump() const;
  void dump(JsonWriter& out) const;
  /// The length of the whole text that it is a part of.
  std::size_t document_bytes() const { return tree_->text_bytes; }
  /// Such as `bodies[2].shapes[0]`. It searches the document, so it is for messages only.
  std::string path() const;
  [[noreturn]] void fail(const std::string& problem) const;
  [[noreturn]] void expected(const char* what) const;

 private:
  friend class JsonDocument;
  friend class JsonLineParser;
  JsonValue(const JsonNode* node, const JsonTree* tree) : node_(node), tree_(tree) {}

  [[gnu::always_inline]] std::span<const JsonNode> children() const { return tree_->children_of(*node_); }
  std::size_t search(std::string_view key) const;
  [[noreturn]] void expected_integer(std::int64_t low, std::int64_t high) const;
  [[noreturn]] void expected_items(std::size_t count) const;
  [[noreturn]] void expected_member(std::string_view key) const;

  const JsonNode* node_;
  const JsonTree* tree_;
};

class JsonDocument {
 public:
  /// Comments are allowed. Throws JsonSyntaxError, naming the line (if there are several) and the column.
  /// `outer_levels` are those that it will later be nested in, which count toward the limit.
  explicit JsonDocument(std::string_view text, std::size_t outer_levels = 0);
  JsonValue root() const { return {&tree_->root(), tree_.get()}; }

 private:
  std::shared_ptr<const JsonTree> tree_;
};

/// The text as it is read back from JSON that holds it: bytes that are not UTF-8 are replaced.
std::string text_read_back(std::string_view text);

}  // namespace tickscope
