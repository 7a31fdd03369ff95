#include "engine/format/json/value.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>

#include "engine/format/json/writer.h"
#include "engine/model/limits.h"

namespace tickscope {

float JsonValue::single() const {
  // The largest float, printed short, is a little above itself as a double.
  if (std::abs(number()) > 3.4028235e38) fail(dump() + " is too large for a 32-bit float");
  return static_cast<float>(number());
}

void JsonValue::expected_integer(std::int64_t low, std::int64_t high) const {
  expected(fmt::format("a whole number from {} to {}", low, high).c_str());
}

std::uint64_t JsonValue::unsigned_integer() const {
  if (node_->kind == Kind::natural) return node_->content;
  const double value = is_number() ? number() : NAN;
  if (value != std::floor(value) || value < 0 || value > 0x1p53)
    expected("a whole number from 0 to 2^64 - 1");
  return static_cast<std::uint64_t>(value);
}

void JsonValue::check_id_length() const {
  if (text().size() > limits::id_bytes)
    fail(fmt::format("longer than the limit of {} bytes", limits::id_bytes));
}

Key JsonValue::key() const {
  if (is_text()) {
    check_id_length();
    return {text(), true};
  }
  if (node_->kind == Kind::natural) return {std::to_string(node_->content)};
  if (node_->kind == Kind::negative) return Key::of(static_cast<std::int64_t>(node_->content));
  // Past 2^53 a number with a point or an exponent has lost its last digits, and two ids may have become one.
  const double value = is_number() ? number() : NAN;
  if (value != std::floor(value) || std::abs(value) > 0x1p53) expected("a string or a 64-bit whole number");
  return Key::of(static_cast<std::int64_t>(value));
}

void JsonValue::expected_items(std::size_t count) const {
  fail(fmt::format("expected at least {} items", count));
}

std::vector<JsonValue> JsonValue::items() const {
  std::vector<JsonValue> all;
  all.reserve(size());
  for (const JsonNode& item : children()) all.push_back({&item, tree_});
  return all;
}

std::size_t JsonValue::search(std::string_view key) const {
  const std::span<const JsonNode> all = children();
  const auto key_of = [this](const JsonNode& member) { return tree_->key_of(member); };
  const auto found = std::ranges::lower_bound(all, key, {}, key_of);
  return found != all.end() && key_of(*found) == key ? found - all.begin() : all.size();
}

void JsonValue::expected_member(std::string_view key) const { fail(fmt::format("\"{}\" is missing", key)); }

std::vector<std::pair<std::string_view, JsonValue>> JsonValue::members() const {
  std::vector<std::pair<std::string_view, JsonValue>> all;
  all.reserve(member_count());
  visit_members([&](std::size_t index) { all.push_back(member(index)); });
  return all;
}

void JsonValue::dump(JsonWriter& out) const {
  switch (node_->kind) {
    case Kind::null: out.null(); break;
    case Kind::boolean: out.value(boolean()); break;
    case Kind::natural: out.value(node_->content); break;
    case Kind::negative: out.value(static_cast<std::int64_t>(node_->content)); break;
    case Kind::real: out.real(number()); break;
    case Kind::text: out.value(text()); break;
    case Kind::array:
      out.begin_array();
      for (const JsonNode& item : children()) JsonValue(&item, tree_).dump(out);
      out.end_array();
      break;
    case Kind::object:
      out.begin_object();
      visit_members([&](std::size_t index) { member(index).second.dump(out.key(member(index).first)); });
      out.end_object();
      break;
  }
}

std::string JsonValue::dump() const {
  JsonWriter out;
  dump(out);
  return out.text();
}

std::string JsonValue::path() const {
  if (node_->level == 0) return "";
  const std::size_t place = node_ - tree_->levels[node_->level].data();
  const JsonNode& parent = *std::ranges::find_if(tree_->levels[node_->level - 1], [&](const JsonNode& node) {
    return place >= node.content && place - node.content < node.children;
  });
  std::string path = JsonValue(&parent, tree_).path();
  if (parent.kind == Kind::array) {
    path.append("[").append(std::to_string(place - parent.content)).append("]");
  } else {
    path.append(parent.level > 0 ? "." : "").append(tree_->key_of(*node_));
  }
  return path;
}

void JsonValue::fail(const std::string& problem) const {
  const std::string place = path();
  throw InputError(place.empty() ? problem : place + ": " + problem);
}

void JsonValue::expected(const char* what) const {
  const std::string found = nlohmann::json::parse(dump()).dump(-1, ' ', true);
  fail(fmt::format("expected {}, found {}{}", what, found.substr(0, 40), found.size() > 40 ? "..." : ""));
}

std::string text_read_back(std::string_view text) {
  return JsonDocument(JsonWriter().value(text).text()).root().text();
}

}  // namespace tickscope
