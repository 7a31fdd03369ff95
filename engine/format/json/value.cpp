#include "engine/format/json/value.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <cmath>

#include "engine/format/json/mend.h"
#include "engine/format/json/writer.h"
#include "engine/model/limits.h"

namespace tickscope {
namespace {

using Json = nlohmann::json;

bool find_path(const Json& at, const Json* wanted, std::string& path) {
  if (&at == wanted) return true;
  if (!at.is_structured()) return false;
  for (const auto& item : at.items()) {
    if (!find_path(item.value(), wanted, path)) continue;
    path.insert(0, at.is_array() ? "[" + item.key() + "]" : "." + item.key());
    return true;
  }
  return false;
}

/// nlohmann_json lets a second key replace the first, and nests without limit. Its parser callback could
/// check both, but then takes quadratic time over a list of objects. So the document is built from its
/// events.
class Builder {
 public:
  Builder(Json& root, std::string_view text, std::size_t most_nesting)
      : root_(&root), text_(text), most_nesting_(most_nesting) {}

  bool null() { return add(nullptr) != nullptr; }
  bool boolean(bool value) { return add(value) != nullptr; }
  bool number_integer(std::int64_t value) { return add(value) != nullptr; }
  bool number_unsigned(std::uint64_t value) { return add(value) != nullptr; }
  bool number_float(double value, const std::string& /*text*/) { return add(value) != nullptr; }
  bool string(std::string& value) { return add(std::move(value)) != nullptr; }
  static bool binary(Json::binary_t& /*value*/) { return false; }
  bool start_object(std::size_t /*size*/) { return open(Json::object()); }
  bool start_array(std::size_t /*size*/) { return open(Json::array()); }
  bool end_object() { return end_array(); }
  bool end_array() {
    open_.pop_back();
    return true;
  }
  bool key(std::string& name) {
    const auto [place, added] = open_.back()->emplace(name, nullptr);
    if (!added) {
      std::string path;
      find_path(*root_, &*place, path);
      throw JsonSyntaxError(
          fmt::format("{}: this key is given twice", path.substr(path.starts_with('.') ? 1 : 0)), false);
    }
    member_ = &*place;
    return true;
  }
  bool parse_error(std::size_t position, const std::string& /*token*/, const Json::exception& error) const {
    throw syntax_error(text_, position, error.what());
  }

 private:
  Json* add(Json value) {
    if (open_.empty()) return &(*root_ = std::move(value));
    return open_.back()->is_array() ? &open_.back()->emplace_back(std::move(value))
                                    : &(*member_ = std::move(value));
  }
  bool open(Json value) {
    if (open_.size() >= most_nesting_)
      throw JsonSyntaxError(fmt::format("nested more than {} levels deep", most_nesting_), false);
    open_.push_back(add(std::move(value)));
    return true;
  }

  Json* root_;
  std::string_view text_;
  std::size_t most_nesting_;
  std::vector<Json*> open_;
  Json* member_ = nullptr;
};

}  // namespace

JsonDocument::JsonDocument(std::string_view text, std::size_t outer_levels) {
  auto root = std::make_shared<Json>();
  const auto parse = [&](std::string_view source) {
    Builder builder(*root, source, limits::nesting - outer_levels);
    Json::sax_parse(source, &builder, Json::input_format_t::json, true, true);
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
  root_ = std::move(root);
}

bool JsonValue::is_null() const { return node_->is_null(); }
bool JsonValue::is_bool() const { return node_->is_boolean(); }
bool JsonValue::is_number() const { return node_->is_number(); }
bool JsonValue::is_text() const { return node_->is_string(); }
bool JsonValue::is_array() const { return node_->is_array(); }
bool JsonValue::is_object() const { return node_->is_object(); }

bool JsonValue::boolean() const {
  if (!is_bool()) expected("true or false");
  return node_->get<bool>();
}

double JsonValue::number() const {
  if (!is_number()) expected("a number");
  return node_->get<double>();
}

float JsonValue::single() const {
  // The largest float, printed short, is a little above itself as a double.
  if (std::abs(number()) > 3.4028235e38) fail(dump() + " is too large for a 32-bit float");
  return static_cast<float>(number());
}

std::int64_t JsonValue::integer(std::int64_t low, std::int64_t high) const {
  const double value = is_number() ? number() : NAN;
  if (value != std::floor(value) || value < static_cast<double>(low) || value > static_cast<double>(high)) {
    expected(fmt::format("a whole number from {} to {}", low, high).c_str());
  }
  return static_cast<std::int64_t>(value);
}

std::uint64_t JsonValue::unsigned_integer() const {
  if (node_->is_number_unsigned()) return node_->get<std::uint64_t>();
  const double value = is_number() ? number() : NAN;
  if (value != std::floor(value) || value < 0 || value > 0x1p53)
    expected("a whole number from 0 to 2^64 - 1");
  return static_cast<std::uint64_t>(value);
}

const std::string& JsonValue::text() const {
  if (!is_text()) expected("text");
  return node_->get_ref<const std::string&>();
}

Key JsonValue::key() const {
  if (is_text()) {
    if (text().size() > limits::id_bytes)
      fail(fmt::format("longer than the limit of {} bytes", limits::id_bytes));
    return Key::of(text());
  }
  if (node_->is_number_unsigned()) return {std::to_string(node_->get<std::uint64_t>())};
  if (node_->is_number_integer()) return Key::of(node_->get<std::int64_t>());
  // Past 2^53 a number with a point or an exponent has lost its last digits, and two ids may have become one.
  const double value = is_number() ? number() : NAN;
  if (value != std::floor(value) || std::abs(value) > 0x1p53) expected("a string or a 64-bit whole number");
  return Key::of(static_cast<std::int64_t>(value));
}

std::size_t JsonValue::size() const {
  if (!is_array()) expected("a list");
  return node_->size();
}

JsonValue JsonValue::operator[](std::size_t index) const {
  if (index >= size()) fail(fmt::format("expected at least {} items", index + 1));
  return {&(*node_)[index], root_};
}

std::vector<JsonValue> JsonValue::items() const {
  std::vector<JsonValue> all;
  all.reserve(size());
  for (const Json& item : *node_) all.push_back({&item, root_});
  return all;
}

std::size_t JsonValue::numbers(std::span<double> into, std::size_t first) const {
  const std::size_t count = size();
  for (std::size_t i = first; count <= into.size() && i < count; ++i) {
    const JsonValue item(&(*node_)[i], root_);
    into[i] = item.is_null() ? NAN : item.number();
  }
  return count;
}

std::optional<JsonValue> JsonValue::find(std::string_view key) const {
  if (!is_object()) expected("an object");
  const auto found = node_->find(key);
  return found == node_->end() ? std::nullopt : std::optional(JsonValue(&*found, root_));
}

JsonValue JsonValue::get(std::string_view key) const {
  const auto value = find(key);
  if (!value) fail(fmt::format("\"{}\" is missing", key));
  return *value;
}

std::vector<std::pair<std::string_view, JsonValue>> JsonValue::members() const {
  if (!is_object()) expected("an object");
  std::vector<std::pair<std::string_view, JsonValue>> all;
  for (auto item = node_->begin(); item != node_->end(); ++item)
    all.emplace_back(item.key(), JsonValue(&*item, root_));
  return all;
}

std::string JsonValue::dump() const { return node_->dump(); }

std::string JsonValue::path() const {
  std::string path;
  find_path(*root_, node_, path);
  return path.substr(path.starts_with('.') ? 1 : 0);
}

void JsonValue::fail(const std::string& problem) const {
  const std::string place = path();
  throw InputError(place.empty() ? problem : place + ": " + problem);
}

void JsonValue::expected(const char* what) const {
  const std::string found = node_->dump(-1, ' ', true);
  fail(fmt::format("expected {}, found {}{}", what, found.substr(0, 40), found.size() > 40 ? "..." : ""));
}

std::string text_read_back(std::string_view text) {
  return JsonDocument(JsonWriter().value(text).text()).root().text();
}

}  // namespace tickscope
