// A server's ring of past poses and shapes, and the judging of a shot against it.
//
// The usual recipe sets live bodies back, casts and restores them, which changes the simulation's later
// results. This casts against copies, so there is nothing to restore.
#pragma once

#include "tickscope/lagcomp/ray.h"
#include "tickscope/lagcomp/rewind.h"
#include "tickscope/model/frame.h"

namespace tickscope {

struct Between;

/// Both do the same float operations in the same order, and so give the same bits.
enum class Instructions : std::uint8_t { portable, avx2 };
/// The fastest that this CPU has.
Instructions best_instructions();

struct Judgement {
  Rewind rewind;
  std::optional<Hit> hit;  ///< Its `shape` stays valid until the next `push`.

  /// For a shot's `server`, to log what was decided.
  ShotSide server_side() const;
};

class History {
 public:
  /// Keeps enough frames to answer for any time within `policy.history_ms` of the newest.
  explicit History(Policy policy = {}, Instructions instructions = best_instructions());
  History(const History& other);
  History(History&& other) noexcept;
  History& operator=(const History& other);
  History& operator=(History&& other) noexcept;
  ~History();

  /// Call once a tick. Throws InputError if the frame's time is before the last one's.
  void push(const Frame& frame);
  /// Judges the shot with the newest frame as the present. It allocates nothing. An empty history hits
  /// nothing.
  Judgement judge(const Shot& shot) const;
  std::optional<Hit> cast(const Ray& ray, double time_ms) const;

  std::size_t size() const { return count_; }
  const Policy& policy() const { return policy_; }
  // These two need at least one frame. A time outside the history gives its nearest end.
  const Frame& present() const;
  Between between(double time_ms) const;

 private:
  struct Entry;
  std::size_t place(std::size_t index) const;
  const Entry& at(std::size_t index) const;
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
