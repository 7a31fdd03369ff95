// In a lockstep game's log, each frame has a hash of the game's own and usually nothing else that is extra.
#pragma once

#include <algorithm>
#include <optional>
#include <string_view>

namespace tickscope {

/// The hash, if these stored members are just that: a whole number, or a string of letters and digits. They
/// then need no parsing.
inline std::optional<std::string_view> lone_hash(std::string_view extra) {
  constexpr std::string_view key = R"("hash":)";
  if (!extra.starts_with(key) || extra.size() == key.size()) return std::nullopt;
  std::string_view hash = extra.substr(key.size());
  const auto is_digit = [](char c) { return c >= '0' && c <= '9'; };
  if (hash.size() < 19 && hash[0] != '0' && std::ranges::all_of(hash, is_digit)) return hash;
  if (hash.size() < 2 || hash.front() != '"' || hash.back() != '"') return std::nullopt;
  hash = hash.substr(1, hash.size() - 2);
  const auto is_plain = [&](char c) {
    return is_digit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
  };
  return std::ranges::all_of(hash, is_plain) ? std::optional(hash) : std::nullopt;
}

}  // namespace tickscope
