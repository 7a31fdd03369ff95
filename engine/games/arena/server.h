// The arena's authority: it moves the players, applies their shots, and decides deaths and respawns.
#pragma once

#include "engine/games/arena/command_queue.h"
#include "engine/games/arena/logger.h"
#include "engine/games/arena/server_rockets.h"
#include "tickscope/game/game.h"

namespace tickscope::arena {

inline bool is_placed(const World& world, BodyId id) {
  return world.has(id) && is_finite(world.state(id).pose);
}

/// A plain value. It refers to the setup, which must outlive it.
class Server {
 public:
  explicit Server(const Setup& setup);

  std::vector<Standing> standings() const;
  Tick acknowledged(std::size_t seat) const { return seats_[seat].standing.acknowledged; }
  SnapshotRef snapshot(FrameRef frame) const;
  void receive(std::size_t seat, const CommandPacket& packet, double interp_ms);
  /// `logger` may be null.
  void update(Stage& stage, const Referee& referee, Logger* logger);
  void add_to(Digest& digest) const;

 private:
  struct Seat {
    CommandQueue queue;
    Standing standing;
    double interp_ms = 0;
    Tick life{};
    Stride stride;  ///< The latest. Versions 1 and 2 repeat it while no command comes.
    bool crouching = false;
  };

  void begin_life(std::size_t seat, const World& world);
  bool is_alive_for(std::size_t seat, const Command& command, const World& world) const;
  void shoot(std::size_t seat, const Command& command, Stage& stage, const Referee& referee, Logger* logger);
  void fly_rockets(Stage& stage, const Referee& referee, Logger* logger);
  void strike(std::size_t shooter, Weapon weapon, const Referee::Blow& blow, Vec2 direction, World& world);
  void bury_or_respawn(std::size_t seat, World& world, double now_ms);
  void accept_outside_change(std::size_t seat, const Stage& stage, Logger* logger);
  void steer(std::size_t seat, std::span<const Command> commands, World& world, Logger* logger);
  void step_commands(std::size_t seat, std::span<const Command> commands, Stage& stage, Logger* logger);
  void crouch_or_stand(std::size_t seat, World& world);
  void shuttle_doors(Stage& stage) const;

  const Setup* setup_;
  std::vector<Seat> seats_;
  ServerRockets rockets_;
  std::uint32_t shots_ = 0;
};

}  // namespace tickscope::arena
