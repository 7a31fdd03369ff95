// The times that a game gave to its frames, and from them the time of any tick.
#pragma once

#include <deque>

#include "tickscope/model/ids.h"

namespace tickscope {

/// Takes 8 bytes a frame where the timed ticks are evenly spaced, as most games' are.
class FrameTimes {
 public:
  /// Leaves out a time that would take the ticks or the clock backwards.
  void add(Tick tick, double time_ms);
  bool empty() const { return times_ms_.empty(); }
  /// Blends between the timed ticks on either side. Beyond them all, ticks pass at `tick_hz`.
  double time_ms(Tick tick, double tick_hz) const;

 private:
  /// Timed ticks that are evenly spaced.
  struct Run {
    Tick first;
    std::size_t index;  ///< Of its first tick's time.
    std::int64_t step = 1;
  };

  // Deques, since a vector holds two copies while it grows.
  std::deque<Run> runs_;
  std::deque<double> times_ms_;
  Tick last_{};
};

}  // namespace tickscope
