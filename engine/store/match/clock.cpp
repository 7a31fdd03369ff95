#include "engine/store/match/clock.h"

#include <algorithm>
#include <cmath>

namespace tickscope {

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

}  // namespace tickscope
