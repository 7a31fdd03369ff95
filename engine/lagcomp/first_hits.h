// Keeps as many of the nearest hits as fit in a caller's span, in order, whatever order they are found in.
#pragma once

#include "engine/lagcomp/shape_cast.h"
#include "tickscope/lagcomp/history.h"

namespace tickscope {

class FirstHits {
 public:
  explicit FirstHits(std::span<Hit> room) : room_(room) {}

  void add(const Hit& hit) {
    if (!is_before_end(hit)) return;
    if (count_ == room_.size()) {
      const bool fits = count_ > 0 && precedes(hit, room_.back());
      end_ = fits ? room_[--count_] : hit;
      truncated_ = true;
      if (!fits) return;
    }
    std::size_t place = count_++;
    for (; place > 0 && precedes(hit, room_[place - 1]); --place) room_[place] = room_[place - 1];
    room_[place] = hit;
  }

  /// Drops every hit that comes after this one, whether it has been found yet or not.
  void stop_at(const Hit& wall) {
    if (!is_before_end(wall)) return;
    end_ = wall;
    truncated_ = false;
    while (count_ > 0 && precedes(wall, room_[count_ - 1])) --count_;
  }

  /// Nothing farther than this can change the result.
  double limit(double range) const { return limit_after(end_ ? end_->distance : range); }
  HitList result() const { return {room_.first(count_), truncated_}; }

 private:
  static bool precedes(const Hit& a, const Hit& b) { return comes_before(a.distance, a.body, b); }
  bool is_before_end(const Hit& hit) const { return !end_ || precedes(hit, *end_); }

  std::span<Hit> room_;
  std::size_t count_ = 0;
  std::optional<Hit> end_;  ///< The first wall, or the first hit that did not fit, whichever is nearer.
  bool truncated_ = false;  ///< Whether `end_` is a hit that did not fit.
};

}  // namespace tickscope
