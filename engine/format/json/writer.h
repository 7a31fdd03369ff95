// Writes JSON text in order, with no document in between.
//
// nlohmann_json holds every number as a double and would print 0.1F as 0.10000000149011612. This prints the
// shortest text that reads back as the same float.
#pragma once

#include <algorithm>
#include <charconv>
#include <concepts>
#include <optional>
#include <string>
#include <utility>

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
  [[gnu::always_inline]] JsonWriter& key(std::string_view name) {
    value(name);
    put(':');
    if (line_depth_ > 0) put(' ');
    after_key_ = true;
    return *this;
  }

  JsonWriter& null() { return verbatim("null"); }
  JsonWriter& value(bool flag) { return verbatim(flag ? "true" : "false"); }
  /// A non-finite number is written as null.
  JsonWriter& value(float number);
  JsonWriter& value(double number);
  /// A finite number that was read with a point or an exponent, and keeps one: 5.0 does not become 5.
  JsonWriter& real(double number);
  /// Bytes that are not UTF-8 are replaced.
  [[gnu::always_inline]] JsonWriter& value(std::string_view text) {
    const auto is_plain = [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; };
    if (!std::ranges::all_of(text, is_plain)) return escaped(text);
    separate();
    char* out = room(text.size() + 2);
    size_ += text.size() + 2;
    out[0] = out[text.size() + 1] = '"';
    text.copy(out + 1, text.size());
    return *this;
  }
  [[gnu::always_inline]] JsonWriter& value(const char* text) { return value(std::string_view(text)); }
  JsonWriter& value(const Key& written) {
    return written.is_string ? value(written.text) : verbatim(written.text);
  }
  /// Always on one line.
  JsonWriter& value(Vec2 point);
  template <std::integral T>
  JsonWriter& value(T number) {
    constexpr std::size_t most_digits = 20;
    separate();
    char* out = room(most_digits);
    size_ += std::to_chars(out, out + most_digits, number).ptr - out;
    return *this;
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
  [[gnu::always_inline]] JsonWriter& field(std::string_view name, const T& item) {
    return key(name).value(item);
  }

  /// Adds text that is already JSON: a value, or members of the open object. Empty text adds nothing.
  JsonWriter& verbatim(std::string_view json) {
    if (json.empty()) return *this;
    separate();
    put(json);
    return *this;
  }
  /// Valid until more is written.
  const std::string& text() const {
    text_.resize(size_);
    return text_;
  }
  /// As `text`, without a copy. Nothing more may be written.
  std::string take_text() {
    text_.resize(size_);
    return std::move(text_);
  }

 private:
  JsonWriter& id(std::uint32_t number);
  JsonWriter& open(char bracket) {
    separate();
    put(bracket);
    ++depth_;
    first_ = true;
    return *this;
  }
  JsonWriter& close(char bracket) {
    if (depth_-- <= line_depth_ && !first_) new_line();
    put(bracket);
    first_ = false;
    return *this;
  }
  [[gnu::always_inline]] void separate() {
    if (std::exchange(after_key_, false)) return;
    const bool first = std::exchange(first_, false);
    if (!first) put(',');
    if (line_depth_ > 0) space_out(first);
  }
  void space_out(bool first);
  void new_line();
  JsonWriter& escaped(std::string_view text);

  [[gnu::always_inline]] char* room(std::size_t bytes) {
    if (text_.size() - size_ < bytes) grow(bytes);
    return text_.data() + size_;
  }
  void grow(std::size_t bytes);
  [[gnu::always_inline]] void put(char c) {
    char* out = room(1);
    ++size_;
    *out = c;
  }
  [[gnu::always_inline]] void put(std::string_view text) {
    size_ += text.copy(room(text.size()), text.size());
  }

  /// What follows the first `size_` bytes is room to write into, since appending would be a call each time.
  mutable std::string text_;
  std::size_t size_ = 0;
  const IdTable* ids_ = nullptr;
  int line_depth_;
  int depth_ = 0;
  bool first_ = true;
  bool after_key_ = false;
};

}  // namespace tickscope
