#include "engine/store/match/clock.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace tickscope {
namespace {

using Samples = std::span<const ClockSample>;
constexpr double endless = std::numeric_limits<double>::infinity();
/// Quartz is within 100 ppm. A clock that is being slewed, or a virtual machine's, may be far worse.
constexpr double most_drift = 0.01;

/// The offsets that the messages allow at time 0, for a clock that drifts by `slope`.
struct Corridor {
  double low = -endless;
  double high = endless;

  Corridor(Samples out, Samples in, double slope) {
    for (const ClockSample& sample : out) high = std::min(high, sample.difference_ms - slope * sample.own_ms);
    for (const ClockSample& sample : in) low = std::max(low, sample.difference_ms - slope * sample.own_ms);
  }
  double middle() const { return (low + high) / 2; }
  /// The quickest round trip.
  double width() const { return high - low; }
};

/// A stretch of the log, with enough messages each way that some were quick.
struct Stretch {
  Samples out;
  Samples in;
  double middle_ms;
};

std::vector<Stretch> stretches_of(Samples out, Samples in) {
  constexpr std::size_t most_stretches = 256;
  const std::size_t least = std::max<std::size_t>(25, std::min(out.size(), in.size()) / most_stretches);
  std::vector<Stretch> stretches;
  while (out.size() >= least && in.size() >= least) {
    const double first_ms = std::min(out[0].own_ms, in[0].own_ms);
    const double last_ms = std::max(out[least - 1].own_ms, in[least - 1].own_ms);
    const auto take = [&](Samples& rest) {
      const std::size_t count =
          std::ranges::upper_bound(rest, last_ms, {}, &ClockSample::own_ms) - rest.begin();
      return std::exchange(rest, rest.subspan(count)).first(count);
    };
    stretches.push_back({take(out), take(in), (first_ms + last_ms) / 2});
  }
  return stretches;
}

/// How far the quickest journey may be from the quickest possible: the gap to the next few, shared among
/// them.
double sampling_error_ms(Samples samples, double slope, double sign) {
  std::vector<double> delays;
  for (const ClockSample& sample : samples)
    delays.push_back(sign * (sample.difference_ms - slope * sample.own_ms));
  const std::size_t few = std::min<std::size_t>(delays.size(), 4);
  std::partial_sort(delays.begin(), delays.begin() + static_cast<std::ptrdiff_t>(few), delays.end());
  return few > 1 ? (delays[few - 1] - delays[0]) / static_cast<double>(few - 1) : endless;
}

/// Only these can be the quickest, whatever the slope.
std::vector<ClockSample> hull_of(Samples samples, double sign) {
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

double widest_slope(Samples out, Samples in) {
  const std::vector<ClockSample> above = hull_of(out, 1);
  const std::vector<ClockSample> below = hull_of(in, -1);
  double low = -most_drift;
  double high = most_drift;
  for (int step = 0; step < 60; ++step) {
    const double third = (high - low) / 3;
    if (Corridor(above, below, low + third).width() < Corridor(above, below, high - third).width()) {
      low += third;
    } else {
      high -= third;
    }
  }
  return (low + high) / 2;
}

/// The median slope between stretches, which a spell of congestion does not bend. It is 0 unless the
/// stretches clearly show one.
double median_slope(std::span<const Stretch> stretches) {
  if (stretches.size() < 6) return 0;
  std::vector<double> offsets;
  for (const Stretch& stretch : stretches) offsets.push_back(Corridor(stretch.out, stretch.in, 0).middle());
  std::vector<double> slopes;
  for (std::size_t i = 0; i < stretches.size(); ++i) {
    for (std::size_t k = i + std::max<std::size_t>(1, stretches.size() / 4); k < stretches.size(); ++k) {
      if (const double apart_ms = stretches[k].middle_ms - stretches[i].middle_ms; apart_ms > 0)
        slopes.push_back((offsets[k] - offsets[i]) / apart_ms);
    }
  }
  const double slope = std::clamp(median_of(std::move(slopes)).value_or(0), -most_drift, most_drift);
  for (std::size_t i = 0; i < offsets.size(); ++i) offsets[i] -= slope * stretches[i].middle_ms;
  const double middle = *median_of(offsets);
  for (double& offset : offsets) offset = std::abs(offset - middle);
  const double noise_ms = 16 * *median_of(offsets) / std::sqrt(static_cast<double>(offsets.size()));
  const double span_ms = stretches.back().middle_ms - stretches.front().middle_ms;
  return std::abs(slope) * span_ms > std::max(0.5, noise_ms) ? slope : 0;
}

/// A knot for each stretch. The one in which the clock jumped has messages from both sides of the jump, so
/// its round trip comes out too short, and it is left out.
std::vector<LogClock::Knot> knots_of(std::span<const Stretch> stretches, double least_width_ms) {
  std::vector<LogClock::Knot> knots;
  for (const Stretch& stretch : stretches) {
    const Corridor corridor(stretch.out, stretch.in, 0);
    if (corridor.width() < least_width_ms) continue;
    for (const double own_ms : {std::min(stretch.out.front().own_ms, stretch.in.front().own_ms),
                                std::max(stretch.out.back().own_ms, stretch.in.back().own_ms)})
      knots.push_back({own_ms, corridor.middle()});
  }
  return knots;
}

}  // namespace

std::optional<double> median_of(std::vector<double> values) {
  std::erase_if(values, [](double value) { return std::isnan(value); });
  if (values.empty()) return std::nullopt;
  const auto middle = values.begin() + static_cast<std::ptrdiff_t>(values.size() / 2);
  std::nth_element(values.begin(), middle, values.end());
  return values.size() % 2 == 1 ? *middle : *std::max_element(values.begin(), middle) / 2 + *middle / 2;
}

LogClock::LogClock(std::span<const Knot> knots) {
  for (const Knot& knot : knots) {
    const bool follows =
        knots_.empty() || (knot.own_ms > knots_.back().own_ms &&
                           knot.own_ms + knot.offset_ms > knots_.back().own_ms + knots_.back().offset_ms);
    if (follows && std::isfinite(knot.own_ms + knot.offset_ms)) knots_.push_back(knot);
  }
}

LogClock LogClock::shifted_by(double offset_ms) { return LogClock(std::vector<Knot>{{0, offset_ms}}); }

double LogClock::offset_at(double time_ms, double share) const {
  if (knots_.empty()) return 0;
  const auto time_of = [&](const Knot& knot) { return knot.own_ms + share * knot.offset_ms; };
  const auto next = std::ranges::upper_bound(knots_, time_ms, {}, time_of);
  if (next == knots_.begin()) return next->offset_ms;
  const Knot& before = *(next - 1);
  if (next == knots_.end()) return before.offset_ms;
  return std::lerp(before.offset_ms, next->offset_ms,
                   (time_ms - time_of(before)) / (time_of(*next) - time_of(before)));
}

ClockFit fit_clock(std::vector<ClockSample> out, std::vector<ClockSample> in, double first_ms,
                   double last_ms) {
  // Times may count from 1970, which would leave too few digits for a slope.
  const ClockSample origin{first_ms, out[0].difference_ms};
  for (std::vector<ClockSample>* samples : {&out, &in}) {
    for (ClockSample& sample : *samples)
      sample = {sample.own_ms - origin.own_ms, sample.difference_ms - origin.difference_ms};
    std::ranges::sort(*samples, {}, &ClockSample::own_ms);
  }
  const std::vector<Stretch> stretches = stretches_of(out, in);
  const auto noise_ms = [&](double slope) {
    return sampling_error_ms(out, slope, 1) + sampling_error_ms(in, slope, -1);
  };

  // A wrong slope narrows the corridor. So does chance, and in a short log that is the likelier.
  double slope = median_slope(stretches);
  const double widest = widest_slope(out, in);
  if (Corridor(out, in, widest).width() - Corridor(out, in, slope).width() > 1.5 + 3 * noise_ms(widest))
    slope = widest;
  const Corridor corridor(out, in, slope);
  const double span_ms = last_ms - first_ms;
  std::vector<LogClock::Knot> knots{{0, corridor.middle()}, {span_ms, corridor.middle() + slope * span_ms}};
  ClockFit fit{.error_ms = std::min(0.5 + noise_ms(slope), std::max(0.5, corridor.width() / 2)),
               .drift_ppm = -slope * 1e6};

  // If the clock keeps one rate, the whole log's quickest round trip is about that of its best stretches.
  std::vector<double> widths;
  for (const Stretch& stretch : stretches) widths.push_back(Corridor(stretch.out, stretch.in, 0).width());
  std::ranges::sort(widths);
  if (widths.size() >= 4) {
    const double quick_ms = widths[std::max<std::size_t>(2, widths.size() / 16)];
    const double margin_ms = 5 + 2 * (widths[widths.size() / 2] - quick_ms);
    if (corridor.width() < quick_ms - margin_ms) {
      knots = knots_of(stretches, quick_ms - margin_ms);
      fit = {.error_ms = margin_ms / 2, .steady = false};
    }
  }
  for (LogClock::Knot& knot : knots)
    knot = {knot.own_ms + origin.own_ms, knot.offset_ms + origin.difference_ms};
  fit.clock = LogClock(knots);
  return fit;
}

}  // namespace tickscope
