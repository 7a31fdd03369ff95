// What the arena's server and clients log when each writes a log of its own.
#pragma once

#include "engine/games/arena/messages.h"
#include "engine/games/arena/prediction_logger.h"
#include "engine/games/arena/setup.h"
#include "engine/sim/match/journal.h"

namespace tickscope::arena {

/// Each record holds only what its own process knows. It refers to the setup and the journal.
class Logger {
 public:
  Logger(const Setup& setup, Journal& journal) : journal_(&journal), prediction_(setup, journal) {}

  PredictionLogger& prediction() { return prediction_; }

  // `now` is the simulation's present frame. A packet arrives between two ticks, and is read in the second.
  void snapshot_sent(std::size_t seat, const Snapshot& snapshot, const Frame& now);
  void snapshot_received(std::size_t seat, const Link<SnapshotRef>::Delivery& delivery, const Frame& now);
  void commands_sent(std::size_t seat, const CommandPacket& packet, const Frame& now);
  void commands_received(std::size_t seat, const Link<CommandPacketRef>::Delivery& delivery,
                         const Frame& now);

  // These take a command that has a trigger.
  void fired(std::size_t seat, const Command& command, double time_ms);
  void judged(const Command& command, Shot shot);
  void refused(BodyId shooter, const Command& command, Tick tick, std::string reason);

  void rocket_hit(ProjectileHit hit);
  void predicted_rocket_hit(std::size_t seat, ProjectileHit hit);

 private:
  Journal* journal_;
  PredictionLogger prediction_;
};

/// The world's fields and each player's, as the server or a snapshot has them. `speed` is that peer's own.
std::vector<Fields> fields_of(const Setup& setup, std::span<const Standing> standings, double speed);

}  // namespace tickscope::arena
