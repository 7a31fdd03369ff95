// Conditions to stop on: in live play, or by searching a recording either way.
#pragma once

#include "engine/store/recording.h"

namespace tickscope {

/// It fires at the tick in which its condition turns true, not at every tick in which it holds.
struct Watch {
  enum class Kind : std::uint8_t { speed, touch, enter, wake, spawn };

  Kind kind = Kind::speed;
  std::optional<BodyId> body;   ///< Empty for any.
  std::optional<BodyId> other;  ///< For `touch`; empty for any.
  double speed = 0;             ///< To rise above, in units a second.
  Bounds region;                ///< For the body's origin to enter.

  /// Such as "body 2 goes faster than 10".
  std::string text() const;
  /// How much of each frame `firing_body` needs.
  Detail detail() const { return kind == Kind::touch ? Detail::contacts : Detail::bodies; }
};

constexpr auto names_of(Watch::Kind) { return std::array{"speed", "touch", "enter", "wake", "spawn"}; }

struct Firing {
  Tick tick{};
  BodyId body{};
  bool operator==(const Firing&) const = default;
};

/// The first body for which the condition turns true between these two successive frames.
std::optional<BodyId> firing_body(const Watch& watch, const Frame& before, const Frame& now,
                                  double units_per_meter);

/// The firings after `from` (direction 1) or before it (-1), nearest first, up to `most` of them.
std::vector<Firing> search(const Recording& recording, const Watch& watch, Tick from, int direction,
                           std::size_t most, Progress& progress);

}  // namespace tickscope
