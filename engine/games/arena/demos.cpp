#include "engine/games/arena/demos.h"

namespace tickscope::arena {
namespace {

std::string scene_name(Fault fault) {
  return fault == Fault::none ? "arena-clean" : std::string("fault-") + name_of(fault);
}

BundledScene demo(Fault fault, const char* title, const char* description) {
  return {scene_name(fault), title, description, fault != Fault::none};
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
           "The server fires from 25 cm to the right of where the client does.")};
}

Scene demo_scene(Scene arena, Fault fault) {
  arena.name = scene_name(fault);
  Params& options = arena.game.options;
  options.set("rtt_ms", 120.0).set("rtt_spread_ms", 80.0).set("jitter_ms", 0.0).set("loss", 0.0);
  options.set("snapshot_hz", arena.tick_hz);
  if (fault != Fault::none) options.set("fault", std::string(name_of(fault)));
  // The old life can be hit only if the respawn falls within the rewind.
  if (fault == Fault::respawn_history) options.set("respawn_ms", 200.0);
  if (fault == Fault::centre_sort) center_outer_walls(arena);
  return arena;
}

}  // namespace tickscope::arena
