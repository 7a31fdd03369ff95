#include "engine/store/match/clock_line.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace tickscope {
namespace {

constexpr double endless = std::numeric_limits<double>::infinity();
constexpr double most_drift = 0.01;

/// Only these can be the quickest, whatever the slope.
std::vector<ClockSample> hull_of(std::span<const ClockSample> samples, double sign) {
  std::vector<ClockSample> hull;
  for (const ClockSample& next : samples) {
    while (hull.size() >= 2) {
      const ClockSample& a = hull[hull.size() - 2];
      const ClockSample& b = hull.back();
      const double turn = (b.own_ms - a.own_ms) * (next.difference_ms - a.difference_ms) -
                          (next.own_ms - a.own_ms) * (b.difference_ms - a.difference_ms);
      if (sign * turn > 0) break;
      hull.pop_back();
    }
    hull.push_back(next);
  }
  return hull;
}

/// The corridor at any slope. Its width is a concave function of the slope.
class Corridors {
 public:
  explicit Corridors(TwoWaySamples samples) : out_(hull_of(samples.out, 1)), in_(hull_of(samples.in, -1)) {}

  Corridor at(double slope) const { return {{out_, in_}, slope}; }

  double widest_slope(double most) const {
    double low = -most;
    double high = most;
    for (int step = 0; step < 50; ++step) {
      const double third = (high - low) / 3;
      if (at(low + third).width() < at(high - third).width()) {
        low += third;
      } else {
        high -= third;
      }
    }
    return (low + high) / 2;
  }

  /// The slope furthest from `good`, toward `limit`, whose corridor is still this wide.
  double last_slope(double good, double limit, double least_width_ms) const {
    for (int step = 0; step < 30; ++step) {
      const double middle = (good + limit) / 2;
      (at(middle).width() >= least_width_ms ? good : limit) = middle;
    }
    return good;
  }

 private:
  std::vector<ClockSample> out_;
  std::vector<ClockSample> in_;
};

/// How much longer than the quickest possible journey the quickest one seen may be.
struct QuickestJourney {
  double chance_ms = endless;  ///< Through jitter: the usual gap between the quickest few.
  double waiting_ms = 0;       ///< Through waiting for a tick, if the two sides' ticks keep in step.

  QuickestJourney(std::span<const ClockSample> samples, double slope, double sign, double polled_ms) {
    std::vector<double> delays;
    delays.reserve(samples.size());
    for (const ClockSample& sample : samples)
      delays.push_back(sign * (sample.difference_ms - slope * sample.own_ms));
    const std::size_t few = std::min<std::size_t>(delays.size(), 9);
    std::partial_sort(delays.begin(), delays.begin() + static_cast<std::ptrdiff_t>(few), delays.end());
    const auto gap_ms = [&](std::size_t i) { return (delays[i] - delays[0]) / static_cast<double>(i); };
    if (few >= 5) chance_ms = std::max(gap_ms(3), gap_ms(few - 1));

    constexpr double alike_ms = 1;
    double next_level_ms = polled_ms;
    for (const double delay_ms : delays) {
      if (delay_ms - delays[0] > alike_ms) next_level_ms = std::min(next_level_ms, delay_ms - delays[0]);
    }
    waiting_ms = next_level_ms > 2 * alike_ms ? next_level_ms : 0;
  }
};

}  // namespace

TwoWaySamples TwoWaySamples::between(double first_ms, double last_ms) const {
  const auto part_of = [&](std::span<const ClockSample> all) {
    return std::span<const ClockSample>(std::ranges::lower_bound(all, first_ms, {}, &ClockSample::own_ms),
                                        std::ranges::upper_bound(all, last_ms, {}, &ClockSample::own_ms));
  };
  return {part_of(out), part_of(in)};
}

Corridor::Corridor(TwoWaySamples samples, double slope) : low(-endless), high(endless) {
  for (const ClockSample& sample : samples.out)
    high = std::min(high, sample.difference_ms - slope * sample.own_ms);
  for (const ClockSample& sample : samples.in)
    low = std::max(low, sample.difference_ms - slope * sample.own_ms);
}

double widest_corridor_ms(TwoWaySamples samples) {
  const Corridors corridors(samples);
  return corridors.at(corridors.widest_slope(most_drift)).width();
}

ClockLine ClockLine::of(TwoWaySamples samples, double first_ms, double last_ms, const MessageTiming& timing) {
  const Corridors corridors(samples);
  double widest = corridors.widest_slope(samples.fewest() >= 20 ? most_drift : unseen_drift);
  const QuickestJourney out(samples.out, widest, 1, timing.out_polled_ms);
  const QuickestJourney in(samples.in, widest, -1, timing.in_polled_ms);
  const double chance_ms = out.chance_ms + in.chance_ms;

  // Chance narrows the true slope's corridor by up to this much, and times in whole ms by a little more.
  const double best_width_ms = corridors.at(widest).width();
  const double tolerance_ms = std::min(0.1 + 3 * chance_ms, std::max(0.1, best_width_ms));
  const bool drifts = best_width_ms - corridors.at(0).width() > tolerance_ms + 1 + timing.untimed_ms;
  const double slope = drifts ? widest : 0;
  const Corridor corridor = corridors.at(slope);
  ClockLine line{corridor.middle(), slope, corridor.width()};

  // The error covers every line that fits about as well.
  const double most = std::max(unseen_drift, 2 * std::abs(slope));
  widest = std::clamp(widest, -most, most);
  const double least_width_ms = corridors.at(widest).width() - tolerance_ms;
  const double lowest = corridors.last_slope(widest, -most, least_width_ms);
  const double highest = corridors.last_slope(widest, most, least_width_ms);
  for (const double other : {lowest, widest, highest}) {
    for (const double own_ms : {first_ms, last_ms}) {
      line.error_ms =
          std::max(line.error_ms, std::abs(corridors.at(other).middle() + other * own_ms - line.at(own_ms)));
    }
  }
  line.error_ms += 0.5 + std::min(chance_ms, std::max(0.0, line.width_ms) / 2) +
                   std::max({timing.untimed_ms, out.waiting_ms / 2, in.waiting_ms / 2});
  constexpr double slight_drift = 50e-6;
  line.slope_known = drifts || std::max(-lowest, highest) < slight_drift;
  return line;
}

}  // namespace tickscope
