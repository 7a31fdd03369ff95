// Parsed JSON whose errors name their path. It keeps nlohmann_json's headers out of everything else.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include <optional>
#include <span>

#include "engine/format/json/syntax_error.h"
#include "tickscope/model/error.h"
#include "tickscope/model/ids.h"

namespace tickscope {

/// A view into a JsonDocument. Asking for the wrong kind of value throws InputError.
class JsonValue {
 public:
  bool is_null() const;
  bool is_bool() const;
  bool is_number() const;
  bool is_text() const;
  bool is_array() const;
  bool is_object() const;

  bool boolean() const;
  double number() const;
  /// Refuses a number that is too large for a float.
  float single() const;
  /// Takes 5.0 as well as 5.
  std::int64_t integer(std::int64_t low, std::int64_t high) const;
  std::uint64_t unsigned_integer() const;
  const std::string& text() const;
  /// A string, or a whole number that 64 bits hold.
  Key key() const;

  std::size_t size() const;
  JsonValue operator[](std::size_t index) const;
  std::vector<JsonValue> items() const;
  /// Copies an array of numbers from item `first` on, with null as NaN, and returns its length. One that does
  /// not fit is not copied.
  std::size_t numbers(std::span<double> into, std::size_t first = 0) const;

  std::optional<JsonValue> find(std::string_view key) const;
  JsonValue get(std::string_view key) const;
  std::vector<std::pair<std::string_view, JsonValue>> members() const;

  std::string dump() const;
  /// Such as `bodies[2].shapes[0]`. It searches the document, so it is for messages only.
  std::string path() const;
  [[noreturn]] void fail(const std::string& problem) const;
  [[noreturn]] void expected(const char* what) const;

 private:
  friend class JsonDocument;
  JsonValue(const nlohmann::json* node, const nlohmann::json* root) : node_(node), root_(root) {}

  const nlohmann::json* node_;
  const nlohmann::json* root_;
};

class JsonDocument {
 public:
  /// Comments are allowed. Throws JsonSyntaxError, naming the line (if there are several) and the column.
  /// `outer_levels` are those that it will later be nested in, which count toward the limit.
  explicit JsonDocument(std::string_view text, std::size_t outer_levels = 0);
  JsonValue root() const { return {root_.get(), root_.get()}; }

 private:
  std::shared_ptr<const nlohmann::json> root_;
};

/// The text as it is read back from JSON that holds it: bytes that are not UTF-8 are replaced.
std::string text_read_back(std::string_view text);

}  // namespace tickscope
