// Whether a recording can be trusted: the ticks lost to damage, and whether simulating it again agrees.
#pragma once

#include "engine/sim/replay.h"
#include "ui/model/background/derived.h"
#include "ui/model/recording/frame_source.h"

namespace tickscope::ui {

class Integrity {
 public:
  explicit Integrity(DerivedResults& results);

  /// Starts both checks, on a recording that will grow no more. Only a replay with frames is verified.
  void check(const Recording& recording, const GameFactory& make_game);
  /// For an inputs-only replay, which is verified by the simulation that gives it frames.
  void set_verification(Verification verification) { given_ = std::move(verification); }

  std::span<const TickRange> gaps() const;
  /// Null until it is known.
  const Verification* verification() const { return given_ ? &*given_ : verification_.latest(); }

 private:
  struct Replay {
    RecordingSnapshot frames;
    Unwatched<GameFactory> make_game;
    bool operator==(const Replay&) const = default;
  };

  static Verification verify_replay(const Replay& replay, Progress& progress);

  std::optional<RecordingSnapshot> checked_;
  std::optional<Replay> replay_;
  std::optional<Verification> given_;
  Derived<RecordingSnapshot, std::vector<TickRange>> gaps_;
  Derived<Replay, Verification> verification_;
};

}  // namespace tickscope::ui
