// The stretch of ticks that the timeline shows.
#pragma once

#include <algorithm>
#include <cmath>

#include "tickscope/model/ids.h"

namespace tickscope::ui {

/// Places are shares of the timeline's width, from 0 to 1. Until it is zoomed in, it shows everything.
class TimeAxis {
 public:
  void set_range(TickRange range) {
    low_ = static_cast<double>(raw(range.first));
    whole_ = std::max(static_cast<double>(range.last - range.first), least_span);
    if (!zoomed_) span_ = whole_;
    pan(0);
  }
  double place_of(Tick tick) const { return (static_cast<double>(raw(tick)) - first_) / span_; }
  Tick tick_at(double place) const { return Tick{std::llround(first_ + place * span_)}; }
  double span() const { return span_; }
  bool zoomed() const { return zoomed_; }

  /// The tick at `place` stays there.
  void zoom(double place, double factor) {
    const double held = first_ + place * span_;
    span_ = std::clamp(span_ / factor, least_span, whole_);
    zoomed_ = span_ < whole_;
    first_ = held - place * span_;
    pan(0);
  }
  void pan(double places) {
    span_ = std::min(span_, whole_);
    first_ = std::clamp(first_ - places * span_, low_, std::max(low_, low_ + whole_ - span_));
  }
  void reveal(Tick tick) {
    const double place = place_of(tick);
    if (place < 0 || place > 1) pan((place < 0 ? 0.8 : 0.2) - place);
  }

 private:
  static constexpr double least_span = 4;

  double low_ = 0;
  double whole_ = least_span;
  double first_ = 0;
  double span_ = least_span;
  bool zoomed_ = false;
};

}  // namespace tickscope::ui
