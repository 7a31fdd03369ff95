// How a search through a recording's past moves away from where it starts.
#pragma once

#include <algorithm>
#include <cstdint>

namespace tickscope {

/// Tick by tick at first, then in growing strides, so that a search of any length reads few frames.
inline std::int64_t farther(std::int64_t distance) {
  return distance + std::max<std::int64_t>(1, distance / 8);
}

}  // namespace tickscope
