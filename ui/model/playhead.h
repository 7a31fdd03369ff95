// Where in a recording the user is, and how that moves.
#pragma once

#include <array>
#include <optional>

#include "engine/sim/step_clock.h"
#include "tickscope/model/ids.h"

namespace tickscope::ui {

class Playhead {
 public:
  static constexpr std::array speeds{0.05, 0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0};

  explicit Playhead(double tick_hz = 60) : clock_(tick_hz) {}

  Tick tick() const { return tick_; }
  /// 1 forward, -1 backward, 0 paused.
  int direction() const { return direction_; }
  bool playing() const { return direction_ != 0; }
  /// The tick that it is on its way to, and how far it has come.
  Tick next() const { return tick_ + (direction_ < 0 ? -1 : 1); }
  double share() const { return playing() ? clock_.share() : between_; }

  /// Pauses, a share of the way to the tick after.
  void seek(Tick tick, TickRange all, double share = 0) {
    tick_ = std::clamp(tick, all.first, all.last);
    between_ = share;
    play(0);
  }
  void play(int direction) {
    direction_ = direction;
    if (playing()) between_ = 0;
    clock_.reset();
  }
  /// The count of ticks that this much real time is worth, without moving.
  int ticks_due(double seconds) { return playing() ? clock_.advance(seconds, speed) : 0; }
  void follow(Tick tick) {
    if (tick != tick_) between_ = 0;
    tick_ = tick;
  }
  /// With `growing`, it waits at the end for more.
  void advance(double seconds, TickRange all, bool growing) {
    const bool in_loop = loop && range && range->contains(tick_) && all.contains(range->last);
    const TickRange bounds = in_loop ? *range : all;
    const Tick wanted = tick_ + direction_ * ticks_due(seconds);
    tick_ = std::clamp(wanted, bounds.first, bounds.last);
    if (wanted == tick_ || (growing && !in_loop && direction_ > 0)) return;
    if (loop) {
      tick_ = direction_ > 0 ? bounds.first : bounds.last;
    } else {
      play(0);
    }
  }
  void shift_speed(int steps) {
    const auto at = std::ranges::lower_bound(speeds, speed) - speeds.begin();
    speed = speeds[std::clamp<std::ptrdiff_t>(at + steps, 0, speeds.size() - 1)];
  }

  double speed = 1;
  bool loop = false;
  std::optional<TickRange> range;  ///< What the user has selected, to loop or export.

 private:
  StepClock clock_;
  Tick tick_{};
  double between_ = 0;
  int direction_ = 0;
};

}  // namespace tickscope::ui
