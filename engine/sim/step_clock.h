// Turns the time between drawn frames into a count of fixed steps. The caller passes the time in.
#pragma once

#include <algorithm>
#include <cmath>

namespace tickscope {

class StepClock {
 public:
  /// After a stall, the time beyond this is dropped. Catching up in full would stall the next frame longer
  /// still.
  static constexpr double most_catch_up_seconds = 0.25;

  explicit StepClock(double tick_hz) : tick_hz_(tick_hz) {}

  /// How many steps are due after this much more real time, at `speed` times the normal rate.
  int advance(double seconds, double speed = 1) {
    owed_ += std::clamp(seconds, 0.0, most_catch_up_seconds) * speed * tick_hz_;
    const double steps = std::floor(owed_ + 1e-9);
    owed_ = std::max(0.0, owed_ - steps);
    return static_cast<int>(steps);
  }
  /// How far the present lies into the next step, from 0 to 1, for interpolated drawing.
  double share() const { return owed_; }
  void reset() { owed_ = 0; }

 private:
  double tick_hz_;
  double owed_ = 0;
};

}  // namespace tickscope
