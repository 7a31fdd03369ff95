// One of a body's numbers, or one of the game's named values, over a whole recording, for plots and CSV.
#pragma once

#include "engine/store/recording.h"

namespace tickscope {

enum class Quantity : std::uint8_t {
  x,
  y,
  angle,
  vx,
  vy,
  speed,
  spin,
  asleep,
  contacts,
  impulse,
  penetration
};
constexpr auto names_of(Quantity) {
  return std::array{"x",    "y",      "angle",    "vx",      "vy",         "speed",
                    "spin", "asleep", "contacts", "impulse", "penetration"};
}

/// NaN if the body does not exist in this frame.
float value_of(const Frame& frame, BodyId body, Quantity quantity);
/// The frame, with the velocities that a capture left out estimated from the tick before.
Frame frame_with_velocities(const Recording& recording, Tick tick, Detail detail = Detail::bodies);

/// What is plotted: the named value if there is a name, and otherwise the body's quantity.
struct Plotted {
  BodyId body{};
  Quantity quantity = Quantity::x;
  std::optional<std::string> name;
  bool operator==(const Plotted&) const = default;
};

class Series {
 public:
  struct Extent {
    float low = std::numeric_limits<float>::infinity();
    float high = -std::numeric_limits<float>::infinity();
    bool empty() const { return low > high; }
    void add(float value) {
      if (std::isfinite(value)) *this = {std::min(low, value), std::max(high, value)};
    }
  };

  explicit Series(Plotted what) : what_(std::move(what)) {}
  Series(BodyId body, Quantity quantity) : what_{body, quantity} {}

  /// Reads the ticks that it does not have yet.
  void catch_up(const Recording& recording, Progress& progress);

  const Plotted& what() const { return what_; }
  std::optional<Tick> last() const { return ticks_.empty() ? std::nullopt : std::optional(ticks_.back()); }
  /// Those at which it has a sample.
  const std::vector<Tick>& ticks() const { return ticks_; }
  float at(Tick tick) const;
  /// Of every value in the range, so that one pixel's worth of an hour still shows a spike of one tick.
  Extent extent(TickRange range) const;

 private:
  static constexpr std::size_t block = 64;
  void add(Tick tick, float value);

  Plotted what_;
  std::size_t chunks_read_ = 0;
  Tick known_to_{};
  std::vector<Tick> ticks_;
  std::vector<float> values_;  ///< Each holds until the next tick.
  std::vector<Extent> blocks_;
};

}  // namespace tickscope
