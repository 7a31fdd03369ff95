#include "tickscope/model/action.h"

#include <charconv>

#include "tickscope/model/error.h"

namespace tickscope {
namespace {

[[noreturn]] void refuse(std::string_view key, const std::string& problem) {
  throw InputError("\"" + std::string(key) + "\" " + problem);
}

bool fits_float(double value) { return std::abs(value) <= std::numeric_limits<float>::max(); }

template <class T>
std::string shortest(T value) {
  std::array<char, 32> text{};
  return {text.data(), std::to_chars(text.begin(), text.end(), value).ptr};
}

/// The double that prints as the float does, so that 0.1F is logged as 0.1.
double as_printed(float value) {
  const std::string text = shortest(value);
  double wide = value;
  std::from_chars(text.data(), text.data() + text.size(), wide);
  return static_cast<float>(wide) == value ? wide : value;
}

}  // namespace

template <class T>
const T& Params::get(std::string_view key, const char* kind) const {
  const auto found = values_.find(key);
  if (found == values_.end()) refuse(key, "is missing");
  const T* value = std::get_if<T>(&found->second);
  if (value == nullptr) refuse(key, std::string("must be ") + kind);
  return *value;
}

Params& Params::set(const std::string& key, Value value) {
  values_.insert_or_assign(key, std::move(value));
  return *this;
}

Params& Params::set(const std::string& key, Vec2 value) {
  return set(key, std::vector<double>{as_printed(value.x), as_printed(value.y)});
}

double Params::number(std::string_view key) const {
  const double value = get<double>(key, "a number");
  if (!fits_float(value)) refuse(key, "is too large for a 32-bit float");
  return value;
}

double Params::number_in(std::string_view key, double fallback, double low, double high) const {
  const double value = number_or(key, fallback);
  if (value < low || value > high)
    refuse(key, "must be from " + shortest(low) + " to " + shortest(high) + ", not " + shortest(value));
  return value;
}

std::uint32_t Params::id(std::string_view key) const {
  const double value = get<double>(key, "an id");
  if (!(value >= 0 && value <= std::numeric_limits<std::uint32_t>::max()) || value != std::floor(value)) {
    refuse(key, "must be a whole number from 0 to 4294967295");
  }
  return static_cast<std::uint32_t>(value);
}

Vec2 Params::vec2(std::string_view key) const {
  const auto& values = get<std::vector<double>>(key, "a pair [x, y]");
  if (values.size() != 2) refuse(key, "must be a pair [x, y]");
  if (!fits_float(values[0]) || !fits_float(values[1])) refuse(key, "is too large for a 32-bit float");
  return narrow({values[0], values[1]});
}

bool Params::flag_or(std::string_view key, bool fallback) const {
  return has(key) ? get<bool>(key, "true or false") : fallback;
}

std::string Params::text_or(std::string_view key, const std::string& fallback) const {
  return has(key) ? get<std::string>(key, "text") : fallback;
}

void Params::allow_only(std::initializer_list<std::string_view> known) const {
  for (const auto& [key, value] : values_) {
    if (std::ranges::find(known, key) != known.end()) continue;
    std::string list;
    for (const std::string_view name : known) list.append(list.empty() ? "" : ", ").append(name);
    refuse(key, "is not known; the choices are " + list);
  }
}

bool Action::is_about(BodyId id) const {
  const auto found = params.values().find("body");
  return (def && def->id == id) ||
         (found != params.values().end() && found->second == Params::Value(static_cast<double>(raw(id))));
}

}  // namespace tickscope
