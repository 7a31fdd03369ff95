#include "engine/games/arena/demos.h"

namespace tickscope::arena {
namespace {

constexpr std::string_view fault_prefix = "fault-";
constexpr const char* weapons_demo = "arena-weapons";

std::string scene_name(Fault fault) {
  return fault == Fault::none ? "arena-clean" : std::string(fault_prefix) + name_of(fault);
}

Fault fault_of_demo(std::string_view name) {
  return name.starts_with(fault_prefix) ? from_name<Fault>(name.substr(fault_prefix.size())).value()
                                        : Fault::none;
}

BundledScene demo(Fault fault, const char* title, const char* description) {
  return {scene_name(fault), title, description, fault != Fault::none ? Complaint::hit : Complaint::none};
}

/// Moves the outer walls' origins to the middle of the map, as when a level is modelled in one piece.
void center_outer_walls(Scene& arena) {
  for (BodyDef& body : arena.bodies) {
    if (!body.name.ends_with(" wall")) continue;
    for (Shape& shape : body.shapes) shape.center += body.position;
    body.position = {};
  }
}

}  // namespace

std::vector<BundledScene> demos() {
  return {
      demo(Fault::none, "Arena, clean link",
           "No jitter, loss or fault: the server agrees with the shooters."),
      demo(Fault::half_rtt, "Half the round trip",
           "The server rewinds too little, so players with a high ping must lead their targets."),
      demo(Fault::one_tick_late, "One tick late",
           "Every shot is tested one tick after the moment that was drawn."),
      demo(Fault::whole_ticks, "Whole ticks only",
           "The server does not blend between the frames of its history."),
      demo(Fault::victim_ping, "The victim's ping", "The server rewinds by the wrong player's round trip."),
      demo(Fault::teammates_not_rewound, "Teammates not rewound",
           "A teammate blocks shots from where the shooter has not yet seen it."),
      demo(Fault::door_not_rewound, "Door not rewound",
           "Shots stop at a door that was still open on the screen."),
      demo(Fault::crouch_not_rewound, "Crouch not rewound",
           "Positions are rewound, but hitboxes are the present's."),
      demo(Fault::respawn_history, "History kept across a respawn",
           "A player who has respawned is hit at the place where it died."),
      demo(Fault::centre_sort, "Hits sorted by centre",
           "A wall behind the target takes the hit, because the wall's centre is nearer."),
      demo(Fault::muzzle, "Two muzzles",
           "The server fires from 25 cm to the right of where the client does."),
      demo(Fault::pellet_seed, "Two seeds for the pellets",
           "The server spreads a shotgun's pellets by its own tick, not the client's."),
      demo(Fault::melee_not_rewound, "Melee not rewound",
           "The server rewinds for the rifle, but tests a swing at the present."),
      demo(Fault::rocket_steps, "Rockets step over",
           "A fast rocket passes through a player between two ticks."),
      {weapons_demo, "No mistake, to compare",
       "Rifle, shotgun, melee and rocket, on a server that rewinds rightly for each.", Complaint::hit}};
}

Scene demo_scene(Scene arena, std::string_view name) {
  const Fault fault = fault_of_demo(name);
  arena.name = name;
  // A demo keeps to the version that it was made for, so that it plays alike in every release.
  arena.game.version = name == weapons_demo ? 2 : version_for(fault);
  Params& options = arena.game.options;
  options.set("rtt_ms", 120.0).set("rtt_spread_ms", 80.0).set("jitter_ms", 0.0).set("loss", 0.0);
  options.set("snapshot_hz", arena.tick_hz);
  if (fault != Fault::none) options.set("fault", std::string(name_of(fault)));
  // The old life can be hit only if the respawn falls within the rewind.
  if (fault == Fault::respawn_history) options.set("respawn_ms", 200.0);
  if (fault == Fault::centre_sort) center_outer_walls(arena);
  // Close fights often kill both, and the refused attacks of the dead would hide what the demo is about.
  if (arena.game.version >= 2) options.set("kill_trades", true);
  if (fault == Fault::pellet_seed) options.set("weapons", std::string("rifle,shotgun"));
  if (fault == Fault::melee_not_rewound) options.set("weapons", std::string("rifle,melee"));
  // A step must be longer than a player is deep.
  if (fault == Fault::rocket_steps)
    options.set("weapons", std::string("rifle,rocket")).set("rocket_speed", 90.0);
  return arena;
}

}  // namespace tickscope::arena
