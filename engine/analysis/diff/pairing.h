// Which frames and bodies of two recordings go together.
#pragma once

#include "engine/store/match/match.h"

namespace tickscope {

/// One recording at a moment that may lie between two of its ticks.
struct Instant {
  Frame frame;                ///< Of the tick at or before it, with the poses of the moment itself.
  std::optional<Frame> next;  ///< The tick after it, if it lies between two.
};

/// It refers to the recordings, or to the peers.
class Pairing {
 public:
  /// Two runs. They go by tick, or if their rates differ by the time since tick 0.
  Pairing(const Recording& a, const Recording& b);
  /// Two peers of one match. They go by tick if both count the same ticks, and else by the match's clock.
  Pairing(const MatchPeer& a, const MatchPeer& b);

  const Recording& a() const { return *sides_[0].recording; }
  const Recording& b() const { return *sides_[1].recording; }
  bool by_time() const { return by_time_; }
  bool of_one_match() const { return sides_[0].clock != nullptr; }

  /// The ticks of A that B covers. Its first is after its last if there are none.
  TickRange common() const;
  /// Leaves out what comes after this tick of both. Only for those that go by tick.
  void stop_at(Tick last) { stop_ = last; }
  /// A tick's time on the clock that the two share.
  double a_ms(Tick tick) const { return sides_[0].shared_ms(tick); }
  double b_ms(Tick tick) const { return sides_[1].shared_ms(tick); }
  /// B's frame for a moment that is a share of the way from one of A's ticks to another. Empty if B does not
  /// cover it.
  std::optional<Frame> frame_of_b(Tick tick, Tick next, double share) const;

  /// Calls `take` with both, until it returns false: at each common tick that either stores, or by time at
  /// those of the one with the lower rate.
  void walk(Progress& progress, const std::function<bool(const Instant&, const Instant&)>& take) const;

 private:
  struct Side {
    const Recording* recording = nullptr;
    const LogClock* clock = nullptr;  ///< A match's. Without one, the times count from tick 0.
    double shared_ms(Tick tick) const;
    Tick tick_at(double time_ms) const;
    bool covers(double time_ms) const;
    Instant at(double time_ms) const;
  };
  TickRange covered(const Side& own, const Side& other) const;

  std::array<Side, 2> sides_;
  bool by_time_;
  std::optional<Tick> stop_;
};

/// Where one body is in each of two frames. A slot is empty if that frame lacks it.
struct BodySlots {
  std::optional<std::size_t> a, b;
};

/// Pairs bodies by their ids as written, which two logs may have numbered differently.
class BodyPairs {
 public:
  BodyPairs(const IdTable& a, const IdTable& b) : a_(&a), b_(&b) {}

  /// By ascending id. Valid until the next call.
  const std::vector<BodySlots>& of(const Frame& a, const Frame& b);

 private:
  struct Translated {
    BodyId in_b;
    std::optional<BodyId> in_a;
  };

  void translate_ids_of(const Frame& b);

  const IdTable* a_;
  const IdTable* b_;
  std::pair<LayoutRef, LayoutRef> layouts_;
  std::vector<Translated> translated_, translated_before_;  ///< By slot in b.
  std::vector<BodySlots> slots_;
};

}  // namespace tickscope
