// Distinct integer types for ticks and ids, so that one cannot be passed for another.
#pragma once

#include <cstdint>
#include <string>
#include <type_traits>
#include <utility>

namespace tickscope {

enum class Tick : std::int64_t {};
enum class BodyId : std::uint32_t {};
enum class JointId : std::uint32_t {};
enum class ShotId : std::uint32_t {};

/// An id or a key as a game wrote it: a 64-bit integer or a string. `"7"` is not `7`.
struct Key {
  std::string text{};  ///< The digits, or the string without quotes.
  bool is_string = false;

  static Key of(std::int64_t number) { return {std::to_string(number)}; }
  static Key of(std::string string) { return {std::move(string), true}; }
  bool operator==(const Key&) const = default;
  bool operator<(const Key& other) const {
    return is_string != other.is_string ? other.is_string : text < other.text;
  }
};

template <class Enum>
  requires std::is_enum_v<Enum>
constexpr std::underlying_type_t<Enum> raw(Enum value) {
  return static_cast<std::underlying_type_t<Enum>>(value);
}

constexpr Tick operator+(Tick tick, std::int64_t count) { return Tick{raw(tick) + count}; }
constexpr Tick operator-(Tick tick, std::int64_t count) { return Tick{raw(tick) - count}; }
constexpr std::int64_t operator-(Tick later, Tick earlier) { return raw(later) - raw(earlier); }
constexpr Tick& operator++(Tick& tick) { return tick = tick + 1; }

/// The moment of a frame on a clock that never drifts.
constexpr double steady_ms(Tick tick, double tick_hz) {
  return static_cast<double>(raw(tick)) * 1000 / tick_hz;
}

/// Both ends are included.
struct TickRange {
  Tick first{};
  Tick last{};
  bool contains(Tick tick) const { return first <= tick && tick <= last; }
  bool operator==(const TickRange&) const = default;
};

// fmt finds these by name.
constexpr std::int64_t format_as(Tick tick) { return raw(tick); }
constexpr std::uint32_t format_as(BodyId id) { return raw(id); }
constexpr std::uint32_t format_as(JointId id) { return raw(id); }
constexpr std::uint32_t format_as(ShotId id) { return raw(id); }

}  // namespace tickscope
