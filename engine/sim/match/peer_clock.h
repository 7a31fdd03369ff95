// The clock and the tick count of one simulated process, which are not the server's.
#pragma once

#include <cmath>

#include "tickscope/model/ids.h"
#include "tickscope/model/random.h"

namespace tickscope {

/// The default is the simulation's own, which is the server's.
struct PeerClock {
  Tick first_tick{};     ///< Its number for the simulation's tick 0.
  double first_ms = 0;   ///< What it reads then.
  double drift_ppm = 0;  ///< How much faster it runs.

  /// That of a machine which was started a while before the match, and has an ordinary quartz.
  static PeerClock wrong(Random& random) {
    const Tick tick{100 + static_cast<std::int64_t>(random.below(4900))};
    const double start_ms = random.between(5'000, 300'000);
    return {tick, to_microseconds(start_ms), random.between(-100, 100)};
  }

  Tick own(Tick tick) const { return first_tick + raw(tick); }
  double own_ms(double time_ms) const { return to_microseconds(first_ms + time_ms * (1 + drift_ppm * 1e-6)); }
  /// What to add to its time at the first frame, to get the server's.
  double offset_ms() const { return 0 - first_ms; }

 private:
  static double to_microseconds(double time_ms) { return std::round(time_ms * 1000) / 1000; }
};

}  // namespace tickscope
