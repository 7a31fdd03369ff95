#include "engine/store/frame_times.h"

#include <algorithm>

namespace tickscope {

void FrameTimes::add(Tick tick, double time_ms) {
  const bool in_order = empty() || (tick > last_ && time_ms >= times_ms_.back());
  if (!in_order) return;
  if (!empty() && times_ms_.size() - runs_.back().index == 1) runs_.back().step = tick - last_;
  if (empty() || tick - last_ != runs_.back().step) runs_.push_back({tick, times_ms_.size()});
  times_ms_.push_back(time_ms);
  last_ = tick;
}

double FrameTimes::time_ms(Tick tick, double tick_hz) const {
  if (empty()) return steady_ms(tick, tick_hz);
  if (tick >= last_) return times_ms_.back() + steady_ms(Tick{tick - last_}, tick_hz);
  const auto next = std::ranges::upper_bound(runs_, tick, {}, &Run::first);
  if (next == runs_.begin()) return times_ms_.front() + steady_ms(Tick{tick - next->first}, tick_hz);

  const Run& run = *(next - 1);
  const std::size_t end = next == runs_.end() ? times_ms_.size() : next->index;
  const std::size_t index =
      std::min(run.index + static_cast<std::size_t>((tick - run.first) / run.step), end - 1);
  const Tick before = run.first + static_cast<std::int64_t>(index - run.index) * run.step;
  const Tick after = index + 1 < end ? before + run.step : next->first;
  return times_ms_[index] + (times_ms_[index + 1] - times_ms_[index]) * static_cast<double>(tick - before) /
                                static_cast<double>(after - before);
}

}  // namespace tickscope
