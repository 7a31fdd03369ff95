// The names that enum values have in files, flags and reports.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace tickscope {

// An enum takes part by declaring `constexpr auto names_of(Enum)`, an array of its names in order.
template <class Enum>
concept NamedEnum = requires(Enum value) { names_of(value); };

template <NamedEnum Enum>
constexpr const char* name_of(Enum value) {
  return names_of(value)[static_cast<std::size_t>(value)];
}

template <NamedEnum Enum>
std::optional<Enum> from_name(std::string_view name) {
  const auto names = names_of(Enum{});
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (name == names[i]) return static_cast<Enum>(i);
  }
  return std::nullopt;
}

/// "a, b, c", for a message that lists the choices.
template <NamedEnum Enum>
std::string all_names() {
  std::string list;
  for (const char* name : names_of(Enum{})) list.append(list.empty() ? "" : ", ").append(name);
  return list;
}

}  // namespace tickscope
