// Where ticks and lanes lie on the timeline, in pixels from its corner.
#pragma once

#include <imgui.h>

#include <functional>

#include "tickscope/model/geometry.h"
#include "ui/model/time_axis.h"

namespace tickscope::ui {

struct Lane {
  double top = 0;
  double bottom = 0;
  bool holds(double y) const { return y >= top && y < bottom; }
};

struct TimeScale {
  TimeAxis axis;
  ImVec2 corner;
  double left = 0;  ///< The lanes' names are to the left of it.
  double width = 1;
  Lane all_lanes;  ///< Everything under the ruler.

  double right() const { return left + width; }
  bool shows(double x) const { return x >= left && x <= right(); }
  double x_of(Tick tick, double share = 0) const {
    return std::floor(left + (axis.place_of(tick) + share / axis.span()) * width);
  }
  Tick tick_at(double x) const { return axis.tick_at((x - left) / width); }
  TickRange ticks() const { return {tick_at(left), tick_at(right())}; }
  /// The first tick that is drawn to the right of this one, so that dense events cost one mark a pixel.
  Tick next_column(Tick tick) const { return std::max(tick + 1, tick_at(x_of(tick) + 1.5)); }
  ImVec2 on_screen(Vec2d at) const {
    return {corner.x + static_cast<float>(at.x), corner.y + static_cast<float>(at.y)};
  }
};

/// The first item after `from` whose tick is at least this one. It is usually near, so the search starts
/// there.
template <class Iterator, class TickOf>
Iterator skip_to(Iterator from, Iterator end, Tick tick, TickOf tick_of) {
  std::ptrdiff_t step = 1;
  for (; end - from > step && std::invoke(tick_of, from[step]) < tick; step *= 2) from += step;
  return std::ranges::lower_bound(from + 1, from + std::min(step, end - from), tick, {}, tick_of);
}

}  // namespace tickscope::ui
