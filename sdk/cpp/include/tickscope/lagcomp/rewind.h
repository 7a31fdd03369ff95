// Which moment a server rewinds to for a shot.
#pragma once

#include "tickscope/model/shot.h"

namespace tickscope {

/// Which bound, if any, moved the requested time.
enum class Clamp : std::uint8_t { none, future, max_rewind, history, first_frame };
constexpr auto names_of(Clamp) {
  return std::array{"none", "future", "max_rewind", "history", "first_frame"};
}

struct Rewind {
  double requested_ms = 0;
  double used_ms = 0;
  Clamp clamp = Clamp::none;
  bool clamped() const { return clamp != Clamp::none; }
};

Rewind choose_rewind(const Shot& shot, const Policy& policy, double now_ms, double first_frame_ms);

}  // namespace tickscope
