// The timeline's lane for one kind of finding: it paints them, and tells which is under the cursor.
#pragma once

#include "ui/panels/findings/finding_view.h"

namespace tickscope::ui {

class FindingLane {
 public:
  explicit FindingLane(const FindingView& view) : view_(&view) {}

  const FindingView& view() const { return *view_; }
  void paint(Canvas& canvas, const TimeScale& scale, const FindingsRef& findings);
  /// The index of the one that the cursor is on.
  std::optional<std::size_t> pick(const TimeScale& scale, const FindingsRef& findings, Vec2d mouse) const;

  Lane place;

 private:
  struct Layer {
    BarStyle style;
    std::vector<Tick> ticks;
  };

  void sort_into_layers(const FindingList& findings);
  void paint_spans(Canvas& canvas, const TimeScale& scale, const FindingList& findings) const;

  const FindingView* view_;
  std::map<int, Layer> layers_;
  std::pair<FindingsRef, const Colors*> sorted_for_;
  TickBars bars_;
};

}  // namespace tickscope::ui
