#include "engine/format/json/lenient.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "engine/format/json/mend.h"
#include "engine/format/json/syntax_error.h"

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

std::string as_strict_json(std::string_view text, std::size_t most_nesting) {
  Json root;
  const auto parse = [&](std::string_view source) {
    Builder builder(root, source, most_nesting);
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
  return root.dump();
}

}  // namespace tickscope
