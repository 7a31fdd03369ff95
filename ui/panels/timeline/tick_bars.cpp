#include "ui/panels/timeline/tick_bars.h"

#include "ui/model/changed.h"
#include "ui/panels/widgets.h"

namespace tickscope::ui {

bool TickBars::begin(Snapshot<void> events, const TimeScale& scale, const Lane& lane) {
  const std::array view{scale.axis.place_of({}), scale.axis.span(), scale.width, lane.top, lane.bottom};
  if (!changed(placed_for_, std::tuple{std::move(events), &colors(), view})) return false;
  lane_ = lane;
  half_width_ = std::clamp(0.3 * scale.width / scale.axis.span(), 0.5, em(0.2F) * 1.0);
  bars_.clear();
  return true;
}

void TickBars::add(const TimeScale& scale, const std::vector<Tick>& ticks, const BarStyle& style) {
  add(scale, ticks, std::identity{}, [&](Tick) { return style; });
}

void TickBars::add_one(const TimeScale& scale, Tick tick, const BarStyle& style) {
  const double x = scale.x_of(tick) + 0.5;
  const double inset = (lane_.bottom - lane_.top) * (1 - style.height) / 2;
  const Bar fresh{{x - half_width_ - style.extra_width, lane_.top + inset},
                  {x + half_width_ + style.extra_width, lane_.bottom - inset},
                  style.color};
  Bar* last = bars_.empty() ? nullptr : &bars_.back();
  if (last != nullptr && last->color == fresh.color && last->low.y == fresh.low.y &&
      last->high.x >= fresh.low.x) {
    last->high.x = fresh.high.x;
  } else if (x >= scale.left) {
    bars_.push_back(fresh);
  }
}

void TickBars::paint(Canvas& canvas) const {
  for (const Bar& bar : bars_) canvas.screen_box(bar.low, bar.high, {.fill = bar.color});
}

}  // namespace tickscope::ui
