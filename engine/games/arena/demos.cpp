#include "engine/games/arena/demos.h"

#include "engine/games/arena/rules.h"

namespace tickscope::arena {
namespace {

constexpr std::string_view fault_prefix = "fault-";
constexpr const char* weapons_demo = "arena-weapons";
constexpr const char* prediction_demo = "arena-prediction";
/// Enough for several deaths, and quick to record with a log for each peer.
constexpr double match_demo_seconds = 20;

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

BundledScene match_demo(std::string name, Complaint complaint, const char* cause, const char* title,
                        const char* description) {
  return {.name = std::move(name),
          .title = title,
          .description = description,
          .complaint = complaint,
          .seconds = match_demo_seconds,
          .cause = cause};
}

BundledScene pulled_back(Fault fault, const char* cause, const char* title, const char* description) {
  return match_demo(scene_name(fault), Complaint::pulled_back, cause, title, description);
}

BundledScene stutter(Fault fault, const char* cause, const char* title, const char* description) {
  return match_demo(scene_name(fault), Complaint::stutter, cause, title, description);
}

/// A client mispredicts every bump into something that moves, and those would bury what a demo is about. So
/// the players pass through each other and the crates are fixed. Only the demo with no fault keeps its door.
void remove_bumps(Scene& arena, bool keep_door) {
  std::erase_if(arena.bodies,
                [&](const BodyDef& body) { return body.kind == BodyKind::kinematic && !keep_door; });
  for (BodyDef& body : arena.bodies) {
    if (body.team.name.empty() && body.kind == BodyKind::dynamic) body.kind = BodyKind::fixed;
    for (Shape& shape : body.shapes) {
      if (shape.filter.category == collider_category) shape.filter.mask &= ~collider_category;
    }
  }
}

void provoke_movement_fault(Fault fault, Params& options) {
  options.set("weapons", std::string("rifle")).set("snapshot_hz", 20.0);
  switch (fault) {
    case Fault::input_lost: options.set("loss", 0.05); break;
    case Fault::input_repeated: options.set("jitter_ms", 50.0).set("loss", 0.1); break;
    case Fault::short_buffer: options.set("snapshot_hz", 8.0); break;
    // Only a respawn that falls between two snapshots can be blended.
    case Fault::smear: options.set("respawn_ms", 0.0).set("snapshot_hz", 10.0).set("interp_ms", 200.0); break;
    case Fault::dither: options.set("snapshot_hz", 30.0).set("jitter_ms", 40.0); break;
    default: break;
  }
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
       "Rifle, shotgun, melee and rocket, on a server that rewinds rightly for each.", Complaint::hit},
      pulled_back(Fault::replay_walls, "replay", "Replay ignores walls",
                  "After each snapshot, the client replays its inputs without collisions."),
      pulled_back(Fault::not_restored, "not_restored", "Velocity not restored",
                  "A correction sets the position, but not the velocity."),
      pulled_back(Fault::wrong_ack, "wrong_ack", "Wrong input acknowledged",
                  "Each snapshot names the input before the one that it reflects."),
      pulled_back(Fault::rounding, "rounding", "Rounded snapshots",
                  "Snapshots hold a player's position to an eighth of a metre."),
      pulled_back(Fault::input_lost, "input_lost", "Inputs sent once",
                  "The link loses 5% of its packets, and no input is sent again."),
      pulled_back(Fault::input_repeated, "input_repeated", "Last input repeated",
                  "When an input is late, the server steps with the one before."),
      pulled_back(Fault::step_length, "step_length", "Two step lengths",
                  "The client steps by 20 ms, and the server by 16.7 ms."),
      pulled_back(Fault::rules, "rules", "Two speeds",
                  "The client runs at 7.5 m/s, and the server at 6 m/s."),
      match_demo(prediction_demo, Complaint::pulled_back, "", "No mistake, to compare",
                 "Players are corrected only when they meet the moving door, die or respawn."),
      stutter(Fault::stall_loss, "stall", "Bursts of loss",
              "Every 3 s the snapshots stop for a moment, so the others freeze and jump."),
      stutter(Fault::short_buffer, "stall", "Buffer too short",
              "The client runs out of snapshots before the next is even sent."),
      stutter(Fault::smear, "smear", "Sliding to the spawn",
              "The client interpolates across a respawn, so the dead fly over the map."),
      stutter(Fault::dither, "dither", "Snapshots out of order",
              "The client draws snapshots as they arrive, so the others go back and forth.")};
}

Scene demo_scene(Scene arena, std::string_view name) {
  const Fault fault = fault_of_demo(name);
  arena.name = name;
  // A demo keeps to the version that it was made for, so that it plays alike in every release.
  arena.game.version = name == weapons_demo ? 2 : name == prediction_demo ? 3 : version_for(fault);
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
  if (arena.game.version >= 3) {
    remove_bumps(arena, fault == Fault::none);
    provoke_movement_fault(fault, options);
  }
  return arena;
}

}  // namespace tickscope::arena
