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
class RewoundWorld;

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

/// What a query that can hit several bodies has written into the caller's span, its `room`.
struct HitList {
  /// The start of the room: one hit for each body, nearest first, and in a tie the lower id first. Their
  /// `shape`s stay valid until the next `push`.
  std::span<Hit> hits;
  /// More bodies were hit than the room holds. `hits` then has the nearest, and fills it.
  bool truncated = false;
};

struct AttackJudgement : HitList {
  Rewind rewind;
  bool can_hit_several = false;  ///< The shot pierces or has a shape, so its log takes `hits`.

  /// For a shot's `server`, to log what was decided.
  ShotSide server_side() const;
};

/// Its `distance` is how far the projectile's centre went, and its `point` is on the body as it then stood.
struct SweptHit : Hit {
  double time_ms = 0;
};

/// No query allocates, and in an empty history none hits anything.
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

  /// The time that the policy gives the shot, with the newest frame as the present.
  Rewind rewind(const Shot& shot) const;
  /// Judges the shot as one ray, whatever its `attack`. The hit is on the best of the policy's `parts`.
  Judgement judge(const Shot& shot) const;
  /// Judges it by its `attack`: a shape, a piercing ray or one ray. Throws InputError for a projectile, whose
  /// steps take `sweep`.
  AttackJudgement judge(const Shot& shot, std::span<Hit> room) const;

  // These four take the time as given, and do not rank parts. Outside the history, bodies stand as they do at
  // its nearest end.
  std::optional<Hit> cast(const Ray& ray, double time_ms) const;
  /// Every non-static body up to the first static one.
  HitList pierce(const Ray& ray, double time_ms, std::span<Hit> room) const;
  /// Every non-static body that `area` overlaps, when it stands at the aim's origin with its +x along the
  /// aim. Walls do not shield. A hit is the point of the overlapped shapes that is nearest to the origin.
  HitList overlap(const Ray& aim, const Shape& area, double time_ms, std::span<Hit> room) const;
  /// The first body, static or not, that a circle touches as it goes along `step` from one time to the other,
  /// while the bodies move. With `to_ms` not after `from_ms`, they stand still.
  std::optional<SweptHit> sweep(const Ray& step, double from_ms, double to_ms) const;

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
  const Frame& frame_after(std::size_t index) const;
  RewoundWorld world(std::size_t index, double time_ms) const;
  RewoundWorld world(double time_ms) const;

  Policy policy_;
  Instructions instructions_;
  std::vector<Entry> ring_;
  std::vector<std::size_t> unrewound_;  ///< The slots of the present's bodies that are tested where they are.
  std::size_t oldest_ = 0;
  std::size_t count_ = 0;
  double first_ms_ = 0;
};

}  // namespace tickscope
