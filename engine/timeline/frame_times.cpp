#include "engine/timeline/frame_times.h"

#include <algorithm>

namespace tickscope {

void FrameTimes::add(Tick tick, double time_ms) {
  const bool in_order = empty() || (tick > last_ && time_ms >= times_ms_.back());
  if (!in_order) return;
  if (empty() || tick - last_ > 1) runs_.push_back({tick, times_ms_.size()});
  times_ms_.push_back(time_ms);
  last_ = tick;
}

double FrameTimes::time_ms(Tick tick, double tick_hz) const {
  if (empty()) return steady_ms(tick, tick_hz);
  if (tick > last_) return times_ms_.back() + steady_ms(Tick{tick - last_}, tick_hz);
  const auto next = std::ranges::upper_bound(runs_, tick, {}, &Run::first);
  if (next == runs_.begin()) return times_ms_.front() + steady_ms(Tick{tick - next->first}, tick_hz);

  const Run& run = *(next - 1);
  const std::size_t index = run.index + static_cast<std::size_t>(tick - run.first);
  if (next == runs_.end() || index < next->index) return times_ms_[index];

  const Tick before = run.first + static_cast<std::int64_t>(next->index - run.index - 1);
  const double before_ms = times_ms_[next->index - 1];
  return before_ms + (times_ms_[next->index] - before_ms) * static_cast<double>(tick - before) /
                         static_cast<double>(next->first - before);
}

}  // namespace tickscope
