// The offset and drift of a clock that keeps one rate, from the quickest journeys each way.
#pragma once

#include "engine/store/match/clock.h"

namespace tickscope {

/// Each way's samples. All but a Corridor need them in order of time, and then of difference.
struct TwoWaySamples {
  std::span<const ClockSample> out;
  std::span<const ClockSample> in;

  /// Those from `first_ms` to `last_ms`, both included.
  TwoWaySamples between(double first_ms, double last_ms) const;
  std::size_t fewest() const { return std::min(out.size(), in.size()); }
};

/// The offsets that the samples allow at time 0, if the offset grows by `slope` each ms. A wrong slope
/// narrows it.
struct Corridor {
  double low;
  double high;

  Corridor(TwoWaySamples samples, double slope);
  double middle() const { return low / 2 + high / 2; }
  /// The quickest round trip.
  double width() const { return high - low; }
};

/// The corridor's width at the slope that makes it widest. Neither way may be empty.
double widest_corridor_ms(TwoWaySamples samples);

struct ClockLine {
  double offset_ms = 0;  ///< At time 0.
  double slope = 0;      ///< 0 unless the samples clearly show one.
  double width_ms = 0;
  double error_ms = 0;
  bool slope_known = false;

  /// The error is the most from `first_ms` to `last_ms`. Neither way may be empty.
  static ClockLine of(TwoWaySamples samples, double first_ms, double last_ms, const MessageTiming& timing);
  double at(double own_ms) const { return offset_ms + slope * own_ms; }
};

/// The most drift that is allowed for where the logs do not show it. Quartz is within 100 ppm, but a clock
/// that is being slewed, or a virtual machine's, is far worse.
constexpr double unseen_drift = 0.0025;

}  // namespace tickscope
