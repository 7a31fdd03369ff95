// The parser is our own for two reasons. nlohmann_json's takes several times as long as all the rest of
// loading a log, and a game that links the recorder must not need simdjson.
#include "engine/format/json/tree.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <functional>

#include "engine/format/json/utf8.h"

namespace tickscope {
namespace {

/// After the text there are this many zero bytes, so that the parser can look ahead with no check for the
/// end.
constexpr std::size_t padding_bytes = 16;

char* after_plain_letters(char* at) {
  for (;; at += 8) {
    if (const std::uint64_t special = special_bytes(bytes_at<std::uint64_t>(at)); special != 0)
      return at + std::countr_zero(special) / 8;
  }
}

char* after_spaces(char* at) {
  while (*at <= ' ' && (*at == ' ' || *at == '\n' || *at == '\t' || *at == '\r')) ++at;
  return at;
}

bool is_decimal_digit(char c) { return c >= '0' && c <= '9'; }

/// Adds them to `digits`, which may overflow.
char* after_digits(char* at, std::uint64_t& digits) {
  for (; is_decimal_digit(*at); ++at) digits = 10 * digits + static_cast<unsigned>(*at - '0');
  return at;
}

void put_utf8(unsigned code, char*& out) {
  const int more = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  *out++ = static_cast<char>(std::array{0x00U, 0xC0U, 0xE0U, 0xF0U}[more] | code >> (6 * more));
  for (int i = more - 1; i >= 0; --i) *out++ = static_cast<char>(0x80 | (code >> (6 * i) & 0x3F));
}

bool read_utf16_escape(const char* at, unsigned& unit) {
  return at[0] == '\\' && at[1] == 'u' && std::from_chars(at + 2, at + 6, unit, 16).ptr == at + 6;
}

// From here on, each function takes the place where its part starts. It returns the place after that part,
// or null if the part is wrong.

char* decode_escape(char* at, char*& out) {
  if (const std::size_t index = std::string_view("\"\\/bfnrt").find(at[1]); index != std::string_view::npos) {
    *out++ = "\"\\/\b\f\n\r\t"[index];
    return at + 2;
  }
  unsigned code = 0;
  if (!read_utf16_escape(at, code) || (code & 0xFC00) == 0xDC00) return nullptr;
  if ((code & 0xFC00) == 0xD800) {
    unsigned low = 0;
    at += 6;
    if (!read_utf16_escape(at, low) || (low & 0xFC00) != 0xDC00) return nullptr;
    code = 0x10000 + ((code & 0x3FF) << 10 | (low & 0x3FF));
  }
  put_utf8(code, out);
  return at + 6;
}

/// No character is longer than its escape, so the text is decoded where it stands.
[[gnu::noinline]] char* decode_rest_of_text(const char* start, char* at, std::string_view& text) {
  char* out = at;
  while (*at != '"') {
    if (*at == '\\') {
      at = decode_escape(at, out);
      if (at == nullptr) return nullptr;
      continue;
    }
    const auto byte = static_cast<unsigned char>(*at);
    const std::size_t length = byte >= 0x80 ? utf8_length({at, 4}) : byte >= ' ' ? 1 : 0;
    if (length == 0) return nullptr;
    for (std::size_t i = 0; i < length; ++i) *out++ = *at++;
  }
  text = {start, out};
  return at + 1;
}

char* parse_text(char* quote, std::string_view& text) {
  char* end = after_plain_letters(quote + 1);
  if (*end != '"') return decode_rest_of_text(quote + 1, end, text);
  text = {quote + 1, end};
  return end + 1;
}

template <class Number>
bool convert_number(const char* start, const char* end, JsonNode::Kind kind, JsonNode& node) {
  Number number{};
  if (std::from_chars(start, end, number).ec != std::errc{}) return false;
  node.kind = kind;
  node.content = std::bit_cast<std::uint64_t>(number);
  return true;
}

/// For one with an exponent or many digits. `at` is where its exponent would be.
[[gnu::noinline]] char* parse_rest_of_number(const char* start, char* at, bool whole, JsonNode& node) {
  using enum JsonNode::Kind;
  if (*at == 'e' || *at == 'E') {
    at += at[1] == '+' || at[1] == '-' ? 2 : 1;
    if (!is_decimal_digit(*at)) return nullptr;
    while (is_decimal_digit(*at)) ++at;
  } else if (whole && (*start == '-' ? convert_number<std::int64_t>(start, at, negative, node)
                                     : convert_number<std::uint64_t>(start, at, natural, node))) {
    return at;
  }
  return convert_number<double>(start, at, real, node) ? at : nullptr;
}

char* parse_number(char* start, JsonNode& node) {
  static constexpr std::array powers_of_ten{1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8, 1e9,
                                            1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18};
  const bool minus = *start == '-';
  char* first = start + (minus ? 1 : 0);
  std::uint64_t digits = 0;
  char* point = after_digits(first, digits);
  if (point == first || (*first == '0' && point > first + 1)) return nullptr;
  char* end = *point == '.' ? after_digits(point + 1, digits) : point;
  if (end == point + 1) return nullptr;
  if (end - first > std::ssize(powers_of_ten) || digits > std::uint64_t{1} << 53 || (*end | 0x20) == 'e')
    return parse_rest_of_number(start, end, end == point, node);
  if (end == point) {
    node.kind = minus ? JsonNode::Kind::negative : JsonNode::Kind::natural;
    node.content = minus ? 0 - digits : digits;
  } else {
    // A double holds both numbers exactly, so their quotient is rounded correctly.
    const double size = static_cast<double>(static_cast<std::int64_t>(digits)) /
                        powers_of_ten[static_cast<std::size_t>(end - point - 1)];
    node.kind = JsonNode::Kind::real;
    node.content = std::bit_cast<std::uint64_t>(size) | std::uint64_t{minus} << 63;
  }
  return end;
}

char* parse_word(char* at, JsonNode& node) {
  const auto is = [&](std::string_view word) { return std::string_view(at, word.size()) == word; };
  if (is("null")) return at + 4;
  node.kind = JsonNode::Kind::boolean;
  node.content = is("true") ? 1 : 0;
  return node.content == 1 ? at + 4 : is("false") ? at + 5 : nullptr;
}

class TreeParser {
 public:
  TreeParser(JsonTree& tree, std::size_t most_nesting) : tree_(&tree), most_nesting_(most_nesting) {}

  char* parse_value(char* at, JsonNode& node) {
    if (*at == '"') return parse_text_value(at, node);
    if (*at <= '9') return parse_number(at, node);
    if (*at == '[') return parse_children<JsonNode::Kind::array>(at, node);
    if (*at == '{') return parse_children<JsonNode::Kind::object>(at, node);
    return parse_word(at, node);
  }

 private:
  char* parse_text_value(char* at, JsonNode& node) {
    std::string_view text;
    at = parse_text(at, text);
    if (texts_used_ == tree_->texts.size()) tree_->texts.emplace_back();
    std::string& kept = tree_->texts[texts_used_];
    if (kept.size() != text.size()) kept.resize(text.size());
    copy_text(text, kept.data());
    node.kind = JsonNode::Kind::text;
    node.content = texts_used_++;
    return at;
  }

  /// With its colon, and the spaces around that.
  char* parse_key(char* at, JsonNode& node) const {
    std::string_view key;
    if (*at != '"') return nullptr;
    at = parse_text(at, key);
    if (at == nullptr) return nullptr;
    node.key_head = head_of(key);
    node.key_start = static_cast<std::uint32_t>(key.data() - tree_->source.data());
    node.key_size = static_cast<std::uint32_t>(key.size());
    at = after_spaces(at);
    return *at == ':' ? after_spaces(at + 1) : nullptr;
  }

  [[gnu::noinline]] void sort(std::span<JsonNode> members) const {
    std::ranges::sort(members, std::bind_front(&JsonTree::is_before, tree_));
  }

  bool has_key_twice(std::span<JsonNode> members) const {
    const auto is_same = [this](const JsonNode& a, const JsonNode& b) {
      return a.key_head == b.key_head && tree_->key_of(a) == tree_->key_of(b);
    };
    if (members.size() > JsonTree::most_unsorted) {
      sort(members);
      return std::ranges::adjacent_find(members, is_same) != members.end();
    }
    for (std::size_t i = 1; i < members.size(); ++i) {
      for (const JsonNode& earlier : members.first(i)) {
        if (is_same(earlier, members[i])) return true;
      }
    }
    return false;
  }

  /// Only deeper levels grow meanwhile, so `node` stays where it is. All but the rare steps are inlined here.
  template <JsonNode::Kind kind>
  [[gnu::flatten, gnu::noinline]] char* parse_children(char* at, JsonNode& node) {
    constexpr bool has_keys = kind == JsonNode::Kind::object;
    constexpr char closer = has_keys ? '}' : ']';
    if (node.level >= most_nesting_) return nullptr;
    const auto level = static_cast<std::uint16_t>(node.level + 1);
    if (level == tree_->levels.size()) tree_->levels.emplace_back().reserve(8);
    node.kind = kind;
    node.content = tree_->levels[level].size();
    at = after_spaces(at + 1);
    if (*at == closer) return at + 1;
    while (true) {
      JsonNode& child = tree_->levels[level].emplace_back();
      child.level = level;
      if (has_keys) at = parse_key(at, child);
      if (at != nullptr) at = parse_value(at, child);
      if (at == nullptr) return nullptr;
      at = after_spaces(at);
      if (*at != ',') break;
      at = after_spaces(at + 1);
    }
    const auto children = std::span(tree_->levels[level]).subspan(node.content);
    node.children = static_cast<std::uint32_t>(children.size());
    return *at != closer || (has_keys && has_key_twice(children)) ? nullptr : at + 1;
  }

  JsonTree* tree_;
  std::size_t most_nesting_;
  std::size_t texts_used_ = 0;
};

}  // namespace

bool parse_strict_json(std::string_view text, std::size_t most_nesting, JsonTree& tree) {
  if (text.size() > UINT32_MAX) return false;
  if (tree.source.size() < text.size() + padding_bytes) tree.source.resize(text.size() + padding_bytes);
  char* end = tree.source.data() + text.copy(tree.source.data(), text.size());
  tree.text_bytes = text.size();
  std::memset(end, 0, padding_bytes);
  if (tree.levels.empty()) {
    tree.levels.reserve(4);
    tree.levels.emplace_back();
  }
  for (std::vector<JsonNode>& level : tree.levels) level.clear();
  char* at = TreeParser(tree, most_nesting)
                 .parse_value(after_spaces(tree.source.data()), tree.levels[0].emplace_back());
  return at != nullptr && after_spaces(at) == end;
}

}  // namespace tickscope
