// Writes JSON text in order, with no document in between.
//
// nlohmann_json holds every number as a double and would print 0.1F as 0.10000000149011612. This prints the
// shortest text that reads back as the same float.
#pragma once

#include <array>
#include <charconv>
#include <concepts>
#include <optional>
#include <string>

#include "tickscope/model/geometry.h"
#include "tickscope/model/ids.h"
#include "tickscope/model/names.h"

namespace tickscope {

class IdTable;

class JsonWriter {
 public:
  /// Items of containers down to `line_depth` levels get a line each. With 0 it is all on one line.
  explicit JsonWriter(int line_depth = 0) : line_depth_(line_depth) {}

  /// From now on, ids are written as the game wrote them. With null, they are Tickscope's own numbers.
  JsonWriter& use_ids(const IdTable* ids) {
    ids_ = ids;
    return *this;
  }
  bool uses_ids() const { return ids_ != nullptr; }

  JsonWriter& begin_object() { return open('{'); }
  JsonWriter& end_object() { return close('}'); }
  JsonWriter& begin_array() { return open('['); }
  JsonWriter& end_array() { return close(']'); }
  JsonWriter& key(std::string_view name);

  JsonWriter& null() { return verbatim("null"); }
  JsonWriter& value(bool flag) { return verbatim(flag ? "true" : "false"); }
  /// A non-finite number is written as null.
  JsonWriter& value(float number);
  JsonWriter& value(double number);
  /// A finite number that was read with a point or an exponent, and keeps one: 5.0 does not become 5.
  JsonWriter& real(double number);
  /// Bytes that are not UTF-8 are replaced.
  JsonWriter& value(std::string_view text);
  JsonWriter& value(const char* text) { return value(std::string_view(text)); }
  JsonWriter& value(const Key& written) {
    return written.is_string ? value(written.text) : verbatim(written.text);
  }
  /// Always on one line.
  JsonWriter& value(Vec2 point);
  template <std::integral T>
  JsonWriter& value(T number) {
    std::array<char, 20> digits;
    return verbatim({digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr});
  }
  template <class Enum>
    requires std::is_enum_v<Enum>
  JsonWriter& value(Enum item) {
    if constexpr (NamedEnum<Enum>) {
      return value(name_of(item));
    } else if constexpr (std::is_same_v<decltype(raw(item)), std::uint32_t>) {
      return id(raw(item));
    } else {
      return value(raw(item));
    }
  }
  template <class T>
  JsonWriter& value(const std::optional<T>& maybe) {
    return maybe ? value(*maybe) : null();
  }
  template <class T>
  JsonWriter& field(std::string_view name, const T& item) {
    return key(name).value(item);
  }

  /// Adds text that is already JSON: a value, or members of the open object. Empty text adds nothing.
  JsonWriter& verbatim(std::string_view json);
  const std::string& text() const { return text_; }
  /// As `text`, without a copy. Nothing more may be written.
  std::string take_text() { return std::move(text_); }

 private:
  JsonWriter& id(std::uint32_t number);
  JsonWriter& open(char bracket);
  JsonWriter& close(char bracket);
  void separate();
  void new_line();

  std::string text_;
  const IdTable* ids_ = nullptr;
  int line_depth_;
  int depth_ = 0;
  bool first_ = true;
  bool after_key_ = false;
};

}  // namespace tickscope
