// What an arena match takes from its scene: the options and the players. None of it changes during play.
#pragma once

#include "engine/games/arena/weapons.h"
#include "engine/sim/net/link.h"
#include "tickscope/model/scene.h"

namespace tickscope::arena {

/// A mistake that the server or the clients can be told to make.
enum class Fault : std::uint8_t {
  none,
  half_rtt,
  one_tick_late,
  whole_ticks,
  victim_ping,
  teammates_not_rewound,
  door_not_rewound,
  crouch_not_rewound,
  respawn_history,
  centre_sort,
  muzzle,
  pellet_seed,
  melee_not_rewound,
  rocket_steps,
  replay_walls,
  not_restored,
  wrong_ack,
  rounding,
  input_lost,
  input_repeated,
  step_length,
  rules,
  stall_loss,
  short_buffer,
  smear,
  dither
};
constexpr auto names_of(Fault) {
  return std::array{"none",
                    "half-rtt",
                    "one-tick-late",
                    "whole-ticks",
                    "victim-ping",
                    "teammates-not-rewound",
                    "door-not-rewound",
                    "crouch-not-rewound",
                    "respawn-history",
                    "centre-sort",
                    "muzzle",
                    "pellet-seed",
                    "melee-not-rewound",
                    "rocket-steps",
                    "replay-walls",
                    "not-restored",
                    "wrong-ack",
                    "rounding",
                    "input-lost",
                    "input-repeated",
                    "step-length",
                    "rules",
                    "stall-loss",
                    "short-buffer",
                    "smear",
                    "dither"};
}

/// The first version of the game that can have this fault.
constexpr int version_for(Fault fault) {
  return fault < Fault::pellet_seed ? 1 : fault < Fault::replay_walls ? 2 : 3;
}

struct Connection {
  static constexpr double max_rtt_ms = 2000;
  static constexpr double max_jitter_ms = 500;
  static constexpr double max_interp_ms = 1000;
  /// The furthest that a client's view can be behind the server.
  static constexpr double max_delay_ms = max_rtt_ms / 2 + max_jitter_ms + max_interp_ms;

  LinkQuality quality{100, 10, 0.01};
  double snapshot_hz = 20;
  double interp_ms = 100;

  /// With whichever of the five settings `params` has. Throws InputError for one that is out of range.
  Connection changed_by(const Params& params) const;
};

struct Player {
  BodyRef standing;  ///< As the scene has it, which is also how it respawns.
  BodyRef crouching;
  float radius = 0;      ///< Of its collider.
  std::size_t team = 0;  ///< Its place in `Setup::teams`.
  Connection connection;

  BodyId id() const { return standing->id; }
  const BodyRef& def(bool crouch) const { return crouch ? crouching : standing; }
};

struct Setup {
  /// Throws InputError for a scene that does not suit the arena.
  explicit Setup(const Scene& scene);

  /// The body's place in `players`, if it is one.
  std::optional<std::size_t> seat_of(BodyId id) const;
  /// Version 1 has only the rifle. Its shots name no weapon, and its hash covers nothing about weapons.
  bool has_weapons() const { return version >= 2; }
  /// From version 3 on, the server moves the players with the clients' own code, one step for each command.
  bool shares_movement() const { return version >= 3; }
  /// Throws InputError unless it is one of `weapons`.
  Weapon weapon_named(const std::string& name) const;

  int version;
  std::uint64_t seed;
  double tick_ms;
  std::vector<std::string> parts;  ///< The policy's, by which both sides rank hitboxes.
  double respawn_ms = 0;
  Fault fault = Fault::none;
  std::vector<Weapon> weapons{Weapon::rifle};  ///< Never empty. A human holds the first unless it names one.
  double rocket_speed = 0;
  bool kill_trades = false;     ///< An attack counts although its shooter died while it was on its way.
  std::vector<Player> players;  ///< By id.
  std::vector<std::string> teams;
};

}  // namespace tickscope::arena
