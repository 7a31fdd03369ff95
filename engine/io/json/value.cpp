#include "engine/io/json/value.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <cmath>

#include "engine/io/json/mend.h"
#include "engine/model/limits.h"

namespace tickscope {
namespace {

using nlohmann::json;

bool find_path(const json& at, const json* wanted, std::string& path) {
  if (&at == wanted) return true;
  if (!at.is_structured()) return false;
  for (const auto& item : at.items()) {
    if (!find_path(item.value(), wanted, path)) continue;
    path.insert(0, at.is_array() ? "[" + item.key() + "]" : "." + item.key());
    return true;
  }
  return false;
}

/// Builds the document as nlohmann_json would, and adds the checks that it leaves out.
class Builder {
 public:
  Builder(json& root, std::string_view text, std::size_t most_nesting)
      : root_(&root), text_(text), most_nesting_(most_nesting) {}

  bool null() { return add(nullptr) != nullptr; }
  bool boolean(bool value) { return add(value) != nullptr; }
  bool number_integer(std::int64_t value) { return add(value) != nullptr; }
  bool number_unsigned(std::uint64_t value) { return add(value) != nullptr; }
  bool number_float(double value, const std::string& /*text*/) { return add(value) != nullptr; }
  bool string(std::string& value) { return add(std::move(value)) != nullptr; }
  static bool binary(json::binary_t& /*value*/) { return false; }
  bool start_object(std::size_t /*size*/) { return open(json::object()); }
  bool start_array(std::size_t /*size*/) { return open(json::array()); }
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
  bool parse_error(std::size_t position, const std::string& /*token*/, const json::exception& error) const {
    const std::string_view before = text_.substr(0, position > 0 ? position - 1 : 0);
    std::string place = fmt::format("column {}", before.size() - (before.rfind('\n') + 1) + 1);
    if (text_.find('\n') != std::string_view::npos)
      place = fmt::format("line {}, {}", std::ranges::count(before, '\n') + 1, place);
    std::string cause = error.what();
    const std::size_t detail = cause.find(" - ");
    cause = cause.substr(detail != std::string::npos ? detail + 3 : cause.find("] ") + 2, 160);
    if (cause.find("ill-formed UTF-8") != std::string::npos)
      cause = "the text is not UTF-8; save the file as UTF-8";
    const std::string_view around = text_.substr(std::min(before.size(), text_.size()), 3);
    if (around == "NaN" || around == "Inf" || around == "inf" ||
        text_.substr(before.size() - std::min<std::size_t>(before.size(), 1)).starts_with("nan"))
      cause = "JSON has no NaN or infinity";
    if (cause.starts_with("unexpected '{'; expected end of input"))
      cause = "a second value follows the first; a recording has one whole record on each line";
    if (around.starts_with('\'')) cause = "JSON's text goes in double quotes, not single ones";
    if (cause.starts_with("unexpected number literal; expected string literal"))
      cause = "a number stands where a key should; was it written with a decimal comma?";
    if (cause.starts_with("unexpected '}'; expected string") ||
        cause.starts_with("unexpected ']'; expected '['"))
      cause = "a value is missing; JSON allows no comma after the last one";
    // After a power cut, the part of a file that was never written reads as zero bytes.
    const bool at_end = text_.find_first_not_of('\0', before.size()) == std::string_view::npos;
    throw JsonSyntaxError(fmt::format("{}: not valid JSON: {}", place, cause), at_end);
  }

 private:
  json* add(json value) {
    if (open_.empty()) return &(*root_ = std::move(value));
    return open_.back()->is_array() ? &open_.back()->emplace_back(std::move(value))
                                    : &(*member_ = std::move(value));
  }
  bool open(json value) {
    if (open_.size() >= most_nesting_)
      throw JsonSyntaxError(fmt::format("nested more than {} levels deep", most_nesting_), false);
    open_.push_back(add(std::move(value)));
    return true;
  }

  json* root_;
  std::string_view text_;
  std::size_t most_nesting_;
  std::vector<json*> open_;
  json* member_ = nullptr;
};

}  // namespace

JsonDocument::JsonDocument(std::string_view text, std::size_t outer_levels) {
  auto root = std::make_shared<json>();
  const auto parse = [&](std::string_view source) {
    Builder builder(*root, source, limits::nesting - outer_levels);
    json::sax_parse(source, &builder, json::input_format_t::json, true, true);
  };
  try {
    parse(text);
  } catch (const JsonSyntaxError& error) {
    if (std::string_view(error.what()).find("surrogate") == std::string_view::npos) throw;
    parse(with_whole_surrogates(text));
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
  for (const json& item : *node_) all.push_back({&item, root_});
  return all;
}

std::size_t JsonValue::numbers(std::span<double> into) const {
  const std::size_t count = size();
  for (std::size_t i = 0; count <= into.size() && i < count; ++i) {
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

}  // namespace tickscope
