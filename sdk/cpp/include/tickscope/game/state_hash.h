// The hash that every tick has. Replays store it, so it must never change.
#pragma once

#include "tickscope/model/frame.h"

namespace tickscope {

/// Of every body's id and state, bit for bit, and of the game's own hash.
std::uint64_t state_hash(const Frame& frame, std::uint64_t game_hash = 0);
std::uint64_t hash_bytes(std::string_view bytes, std::uint64_t seed);

/// Folds one more number into a running hash.
template <class T>
  requires std::is_arithmetic_v<T> || std::is_enum_v<T>
std::uint64_t hash_value(T value, std::uint64_t seed) {
  return hash_bytes({reinterpret_cast<const char*>(&value), sizeof value}, seed);
}

}  // namespace tickscope
