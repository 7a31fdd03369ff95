// What an analysis may assume of the engine, the recorder and the game behind a recording.
#pragma once

#include "engine/model/header.h"

namespace tickscope {

enum class SpeedLimit : std::uint8_t {
  per_step,    ///< As in Box2D 2.4: a distance and a quarter turn in a step.
  per_second,  ///< As in Box2D 3 and Rapier: 400 m/s, and an eighth of a turn in a step.
  none,
};

/// `box2d` is version 2.
enum class Solver : std::uint8_t { unknown, box2d, planck, box2d3, rapier, matter, arcade };
constexpr bool is_a_box2d(Solver solver) { return solver >= Solver::box2d && solver <= Solver::box2d3; }

struct Traits {
  Solver solver = Solver::unknown;
  SpeedLimit speed_limit = SpeedLimit::per_step;
  /// A hitbox that collides with nothing is marked as a sensor. A game's own logger may give just its `part`.
  bool marks_sensors = true;
  /// Only the solver and the logged actions move bodies; see `Capabilities::only_physics`.
  bool only_physics = false;
  /// The recorder reads masses and materials from its engine, so one that a file leaves out is the default.
  /// A game's own logger may leave them out because the game has none.
  bool logs_materials = false;
  bool static_bodies_have_density = true;
  bool logs_impulses = false;  ///< A contact's impulse of 0 was measured, and not left out.
  /// Simulating its scene makes attacks with keys, and `hit` records, which need format version 2.
  bool simulates_attacks = false;
};

/// Files name their recorder and their game, but state no traits. This is the one place that goes by the
/// names.
Traits traits_of(const Header& header);

}  // namespace tickscope
