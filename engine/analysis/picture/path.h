// The last few seconds of one body's positions in one log, on the match's clock.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "tickscope/model/geometry.h"
#include "tickscope/model/ids.h"

namespace tickscope::picture {

/// How a body came to a place.
enum class Entry : std::uint8_t { moved, teleported, spawned };

/// A run of frames that have the body in one place.
struct Stay {
  Vec2d at;
  double from_ms = 0;
  double until_ms = 0;
  Tick first{};
  Tick last{};
  Entry entry = Entry::moved;
  bool unlogged = false;  ///< It lasted through ticks that have no frame.

  double held_ms() const { return until_ms - from_ms; }
};

inline double speed_between(const Stay& from, const Stay& to) {
  return length(to.at - from.at) / (to.from_ms - from.until_ms);
}

/// Speeds are in units a millisecond.
class Path {
 public:
  struct Nearest {
    Vec2d at;
    double time_ms = 0;
    double gap = 0;
  };
  /// What to look for. Of places that are about as near, it takes the one that fits the rest.
  struct Query {
    Vec2d point;
    double from_ms = 0;
    double to_ms = 0;
    double likely_ms = 0;
    Vec2d heading;
    double tolerance = 0;  ///< A difference in distance that counts for little.
  };

  /// The body at the time of a frame. `held` is the last moment before it at which it was where it had been,
  /// if ticks were left out.
  void add(const Stay& now, const Stay* held);
  /// It keeps the last stay, and two before this time.
  void forget_before(double time_ms);

  const std::vector<Stay>& stays() const { return stays_; }
  bool empty() const { return stays_.empty(); }
  /// The index of the first stay that begins after this time, or else the count.
  std::size_t first_after(double time_ms) const;
  /// The stays of this time, with one more on each side.
  std::span<const Stay> around(double from_ms, double to_ms) const;

  // These need a path that is not empty. It runs straight from stay to stay, but for a teleport or a spawn.
  Vec2d at(double time_ms) const;
  Nearest nearest(const Query& query) const;
  /// When it came to this place and when it left, to within a radius.
  std::pair<double, double> visit(const Nearest& place, double radius) const;
  double travel(double from_ms, double to_ms) const;
  /// Whether it did not turn back or go round a sharp corner.
  bool is_straight(double from_ms, double to_ms) const;
  /// Whether it teleports, spawns, or leaps this far and much faster than it moves just before and after.
  bool breaks(double from_ms, double to_ms, double leap) const;

 private:
  std::vector<Stay> stays_;
};

}  // namespace tickscope::picture
