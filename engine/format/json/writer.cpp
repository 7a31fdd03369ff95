#include "engine/format/json/writer.h"

#include <nlohmann/json.hpp>

#include <array>
#include <charconv>

#include "engine/model/id_table.h"

namespace tickscope {
namespace {

using Digits = std::array<char, 40>;

template <class T>
std::string_view shortest(T number, Digits& digits) {
  if (!std::isfinite(number)) return "null";
  if (number == 0 && std::signbit(number)) return "-0.0";  // Readers take "-0" as the integer 0.
  // Whole numbers stay in plain digits: 1000000, not 1e+06.
  const bool whole = std::abs(number) < 1e15 && number == std::floor(number);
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
  return verbatim(shortest(number, digits));
}

JsonWriter& JsonWriter::real(double number) { return verbatim(nlohmann::json(number).dump()); }

JsonWriter& JsonWriter::value(Vec2 point) {
  begin_array();
  const int line_depth = std::exchange(line_depth_, std::min(line_depth_, depth_ - 1));
  value(point.x).value(point.y).end_array();
  line_depth_ = line_depth;
  return *this;
}

JsonWriter& JsonWriter::escaped(std::string_view text) {
  return verbatim(nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
}

}  // namespace tickscope
