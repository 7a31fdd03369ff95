// Gathers the arena's state for the tick's hash.
#pragma once

#include "tickscope/game/state_hash.h"

namespace tickscope::arena {

class Digest {
 public:
  template <class... Values>
  void add(const Values&... values) {
    (add_one(values), ...);
  }
  std::uint64_t result() const { return hash_bytes(bytes_, 0); }

 private:
  template <class T>
    requires std::is_arithmetic_v<T> || std::is_enum_v<T>
  void add_one(T value) {
    bytes_.append(reinterpret_cast<const char*>(&value), sizeof value);
  }
  void add_one(Vec2 value) { add(value.x, value.y); }
  template <class T>
  void add_one(const std::optional<T>& value) {
    add(value.has_value(), value.value_or(T{}));
  }

  std::string bytes_;
};

}  // namespace tickscope::arena
