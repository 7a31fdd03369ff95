#include "engine/format/json/writer.h"

#include <nlohmann/json.hpp>

#include <array>
#include <charconv>

#include "engine/format/json/utf8.h"
#include "engine/model/id_table.h"

namespace tickscope {
namespace {

using Digits = std::array<char, 40>;

/// What `std::to_chars` gives, but sooner, for a number of the few decimals that games log. Empty
/// for any other.
std::string_view short_decimal(double number, Digits& digits) {
  // With at most 15 digits, no other decimal reads back as the same double. Below 0.001 an exponent is
  // shorter.
  constexpr std::uint64_t million = 1'000'000;
  const double size = std::abs(number);
  if (std::isnan(size) || size < 1e-3 || size >= 1e9) return {};
  const auto millionths = static_cast<std::uint64_t>(std::llrint(size * million));
  if (static_cast<double>(millionths) / million != size || millionths % million == 0) return {};
  digits[0] = '-';
  char* point =
      std::to_chars(digits.begin() + (number < 0 ? 1 : 0), digits.begin() + 20, millionths / million).ptr;
  // The leading 1 keeps the zeros after it, and gives way to the point.
  char* end =
      std::to_chars(point, digits.end(), static_cast<std::uint32_t>(million + millionths % million)).ptr;
  *point = '.';
  while (end[-1] == '0') --end;
  return {digits.data(), end};
}

template <class T>
std::string_view shortest(T number, Digits& digits) {
  if (!std::isfinite(number)) return "null";
  if (number == 0 && std::signbit(number)) return "-0.0";  // Readers take "-0" as the integer 0.
  // Whole numbers stay in plain digits: 1000000, not 1e+06.
  const bool whole = std::abs(number) < 1e15 && number == static_cast<T>(static_cast<std::int64_t>(number));
  return {digits.data(),
          (whole ? std::to_chars(digits.begin(), digits.end(), static_cast<std::int64_t>(number))
                 : std::to_chars(digits.begin(), digits.end(), number))
              .ptr};
}

}  // namespace

void JsonWriter::grow(std::size_t bytes) {
  constexpr std::size_t spare_bytes = 160;
  text_.resize(size_ + bytes + spare_bytes);
}

void JsonWriter::new_line() {
  put('\n');
  for (int i = 0; i < depth_; ++i) put("  ");
}

void JsonWriter::space_out(bool first) {
  if (depth_ > 0 && depth_ <= line_depth_) {
    new_line();
  } else if (!first) {
    put(' ');
  }
}

JsonWriter& JsonWriter::id(std::uint32_t number) {
  const Key* alias = ids_ != nullptr ? ids_->alias_of(number) : nullptr;
  return alias != nullptr ? value(*alias) : value(number);
}

JsonWriter& JsonWriter::value(float number) {
  // Readers parse to a double and then narrow. For this one float, rounding twice lands on its neighbour.
  if (std::abs(number) == 7.038531e-26F) return value(static_cast<double>(number));
  Digits digits;
  return verbatim(shortest(number, digits));
}

JsonWriter& JsonWriter::value(double number) {
  Digits digits;
  const std::string_view decimal = short_decimal(number, digits);
  return verbatim(decimal.empty() ? shortest(number, digits) : decimal);
}

JsonWriter& JsonWriter::value(Vec2 point) {
  begin_array();
  const int line_depth = std::exchange(line_depth_, std::min(line_depth_, depth_ - 1));
  value(point.x).value(point.y).end_array();
  line_depth_ = line_depth;
  return *this;
}

JsonWriter& JsonWriter::real(double number) {
  // The digits of `nlohmann::json::dump`, which recordings already hold, without the cost of setting that up.
  Digits digits;
  return verbatim({digits.data(), nlohmann::detail::to_chars(digits.begin(), digits.end(), number)});
}

bool JsonWriter::is_long_text_plain(std::string_view text) {
  std::uint64_t special = special_bytes(head_of(text.substr(text.size() - 8)));
  for (; text.size() > 8; text.remove_prefix(8)) special |= special_bytes(head_of(text));
  return special == 0;
}

JsonWriter& JsonWriter::put_escaped(std::string_view text) {
  const std::size_t start = size_;
  put('"');
  for (std::string_view rest = text; !rest.empty();) {
    const auto byte = static_cast<unsigned char>(rest[0]);
    const std::size_t length = byte < 0x80 ? 1 : utf8_length(rest);
    if (length == 0) {
      size_ = start;
      put(nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
      return *this;
    }
    if (byte >= ' ' && byte != '"' && byte != '\\') {
      for (const char c : rest.substr(0, length)) put(c);
    } else if (const std::size_t index = std::string_view("\"\\\b\f\n\r\t").find(rest[0]);
               index != std::string_view::npos) {
      put('\\');
      put("\"\\bfnrt"[index]);
    } else {
      put(byte < 16 ? "\\u000" : "\\u001");
      put("0123456789abcdef"[byte % 16]);
    }
    rest.remove_prefix(length);
  }
  put('"');
  return *this;
}

}  // namespace tickscope
