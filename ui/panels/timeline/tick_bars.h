// The bars that stand for events in one lane of the timeline, at most one to a column of pixels.
#pragma once

#include "ui/model/background/snapshot.h"
#include "ui/panels/timeline/time_scale.h"
#include "ui/render/canvas.h"

namespace tickscope::ui {

struct BarStyle {
  ImU32 color = 0;
  double height = 1;  ///< As a share of the lane's.
  double extra_width = 0;
  int layer = 0;  ///< A higher one is drawn over a lower. All the bars of one layer look the same.
};

/// Placing the bars takes a search for each column, so they are kept until something changes.
class TickBars {
 public:
  /// True, with the bars cleared, if they must be added again: for other events, or another view or theme.
  bool begin(Snapshot<void> events, const TimeScale& scale, const Lane& lane);

  /// The items are in order of tick.
  template <class Item, class TickOf, class StyleOf>
  void add(const TimeScale& scale, const std::vector<Item>& items, TickOf tick_of, StyleOf style_of) {
    const TickRange shown = scale.ticks();
    for (auto it = std::ranges::lower_bound(items, shown.first, {}, tick_of);
         it != items.end() && std::invoke(tick_of, *it) <= shown.last;
         it = skip_to(it, items.end(), scale.next_column(std::invoke(tick_of, *it)), tick_of))
      add_one(scale, std::invoke(tick_of, *it), style_of(*it));
  }
  void add(const TimeScale& scale, const std::vector<Tick>& ticks, const BarStyle& style);
  void paint(Canvas& canvas) const;

 private:
  struct Bar {
    Vec2d low;
    Vec2d high;
    ImU32 color;
  };

  void add_one(const TimeScale& scale, Tick tick, const BarStyle& style);

  std::tuple<Snapshot<void>, const Colors*, std::array<double, 5>> placed_for_;
  Lane lane_;
  double half_width_ = 0;
  std::vector<Bar> bars_;
};

}  // namespace tickscope::ui
