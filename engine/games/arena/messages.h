// What travels between the arena's server and its clients.
#pragma once

#include "engine/games/arena/motion.h"
#include "engine/sim/net/remote_view.h"
#include "tickscope/model/shot.h"

namespace tickscope::arena {

/// All that the server needs to make the shots of one pull of the trigger.
struct Aim {
  Weapon weapon = Weapon::rifle;
  Vec2 origin;
  Vec2 direction;
};

/// An attack as the client made it.
struct Trigger {
  Aim aim;
  double view_ms = 0;
  std::vector<Shot> seen;  ///< Its shot, or its pellets, each with a `client` side. These are only logged.
};

/// The key of a command's attack. A client counts its commands from 0, so both sides know this number.
inline Key key_of(Tick command) { return Key::of(raw(command)); }

/// A client makes one every tick.
struct Command {
  Tick tick{};
  std::optional<Tick> life;  ///< When the body that it is meant for was born. Empty while dead.
  Stride stride;
  std::shared_ptr<const Trigger> trigger;
};

struct CommandPacket {
  /// All that the server has not acknowledged, so that the next packet makes up for a lost one.
  std::vector<Command> commands;
  /// The newest snapshot's time, plus how long the client had held it when it made the last command.
  std::optional<double> echo_ms;
};

struct Standing {
  int health = full_health;
  int kills = 0;
  std::optional<double> respawn_at_ms;
  Tick acknowledged{-1};  ///< The last command that was carried out.
  Motion motion;          ///< After that command. Only version 3 keeps it.
};

struct Snapshot {
  FrameRef frame;
  std::vector<Standing> standings;  ///< By seat.
};

using SnapshotRef = std::shared_ptr<const Snapshot>;
using CommandPacketRef = std::shared_ptr<const CommandPacket>;

}  // namespace tickscope::arena
