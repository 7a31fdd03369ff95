// A server's ring of past poses and shapes, and the judging of a shot against it.
//
// The usual recipe sets live bodies back, casts and restores them, which changes the simulation's later
// results. This casts against copies, so there is nothing to restore.
#pragma once

#include "engine/lagcomp/moment.h"
#include "engine/lagcomp/rewind.h"
#include "engine/lagcomp/swept_bounds.h"

namespace tickscope {

struct Judgement {
  Rewind rewind;
  std::optional<Hit> hit;  ///< Its `shape` stays valid until the next `push`.

  /// For a shot's `server`, to log what was decided.
  ShotSide server_side() const;
};

class History {
 public:
  /// Keeps enough frames to answer for any time within `policy.history_ms` of the newest.
  explicit History(Policy policy = {}, Instructions instructions = best_instructions())
      : policy_(std::move(policy)), instructions_(instructions) {}

  /// Call once a tick. Throws InputError if the frame's time is before the last one's.
  void push(const Frame& frame);
  /// Judges the shot with the newest frame as the present. It allocates nothing. An empty history hits
  /// nothing.
  Judgement judge(const Shot& shot) const;
  std::optional<Hit> cast(const Ray& ray, double time_ms) const;

  std::size_t size() const { return count_; }
  const Policy& policy() const { return policy_; }
  // These two need at least one frame. A time outside the history gives its nearest end.
  const Frame& present() const { return at(count_ - 1).frame; }
  Between between(double time_ms) const { return between(index_at(time_ms), time_ms); }

 private:
  struct Entry {
    Frame frame;
    SweptBounds bounds;  ///< On the way to the next frame.
  };

  std::size_t place(std::size_t index) const {
    return oldest_ + index - (oldest_ + index < ring_.size() ? 0 : ring_.size());
  }
  const Entry& at(std::size_t index) const { return ring_[place(index)]; }
  std::size_t index_at(double time_ms) const;
  Between between(std::size_t index, double time_ms) const;

  Policy policy_;
  Instructions instructions_;
  std::vector<Entry> ring_;
  std::vector<std::size_t> unrewound_;  ///< The slots of the present's bodies that are tested where they are.
  std::size_t oldest_ = 0;
  std::size_t count_ = 0;
  double first_ms_ = 0;
};

}  // namespace tickscope
