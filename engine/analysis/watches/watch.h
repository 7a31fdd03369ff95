// Conditions to stop on: in live play, or by searching a recording either way.
#pragma once

#include "engine/analysis/watches/field_condition.h"

namespace tickscope {

/// It fires at the tick in which its condition turns true, not at every tick in which it holds.
struct Watch {
  enum class Kind : std::uint8_t { speed, touch, enter, wake, spawn, field };

  Kind kind = Kind::speed;
  std::optional<BodyId> body;   ///< Empty for any, and for a field the world too.
  std::optional<BodyId> other;  ///< For `touch`; empty for any.
  double speed = 0;             ///< To rise above, in units a second.
  Bounds region;                ///< For the body's origin to enter.
  FieldCondition field{};
  bool only_world = false;  ///< For a field with no `body`.
  // What the user has typed for `body` and `other`, which may be no id yet.
  std::string typed_body{};
  std::string typed_other{};

  /// Such as "body 2 goes faster than 10".
  std::string text(const IdTable& ids) const;
  /// How much of each frame `firing_body` needs.
  Detail detail() const { return kind == Kind::touch ? Detail::contacts : Detail::bodies; }
};

constexpr auto names_of(Watch::Kind) {
  return std::array{"speed", "touch", "enter", "wake", "spawn", "field"};
}

struct Firing {
  Tick tick{};
  std::optional<BodyId> body{};  ///< Empty for a field of the world.
  // For a field: its value at the tick before, and at this one.
  FieldValue previous{};
  FieldValue value{};
  bool operator==(const Firing&) const = default;
};

/// The first body for which the condition turns true between these two successive frames. Frames hold no
/// fields, so a watch on one is only for `search`.
std::optional<BodyId> firing_body(const Watch& watch, const Frame& before, const Frame& now,
                                  double units_per_meter);

/// Throws InputError if the body is in no frame.
void check_ever_exists(const Recording& recording, BodyId id);

/// The firings after `from` (direction 1) or before it (-1), nearest first, up to `most` of them. A tick is
/// listed once, or for a field once with each owner. Throws InputError for a field that cannot fire: see
/// `read_field`.
std::vector<Firing> search(const Recording& recording, const Watch& watch, Tick from, int direction,
                           std::size_t most, Progress& progress);

}  // namespace tickscope
