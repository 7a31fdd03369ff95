// The server's rockets: bodies in the world, each of which flies against the past that its shooter saw.
#pragma once

#include "engine/games/arena/digest.h"
#include "engine/games/arena/referee.h"
#include "tickscope/game/game.h"

namespace tickscope::arena {

/// A plain value. It refers to the setup, which must outlive it.
class ServerRockets {
 public:
  /// A rocket has met a body that is not static.
  struct Impact {
    std::size_t seat = 0;
    ProjectileHit record;
    std::optional<Referee::Blow> blow;  ///< Empty if that body's life has ended since.
    Vec2 direction;
  };

  explicit ServerRockets(const Setup& setup) : setup_(&setup), launched_(setup.players.size()) {}

  /// Spawns the body of a judged shot, and returns its id. Empty if the world cannot hold it.
  std::optional<BodyId> launch(std::size_t seat, const Shot& shot, Stage& stage);
  /// Tests the steps that led to this frame, and despawns the rockets that have ended.
  std::vector<Impact> collide(Stage& stage, const Referee& referee);
  void add_to(Digest& digest) const;

 private:
  struct Flight {
    std::size_t seat = 0;
    Key key;
    BodyId body{};
    Tick born{};  ///< The frame that has it at its origin.
    double lag_ms = 0;
  };

  /// Whether it flies on.
  bool test_step(const Flight& flight, const Referee& referee, std::vector<Impact>& impacts) const;

  const Setup* setup_;
  std::vector<Flight> flights_;
  std::vector<std::uint32_t> launched_;  ///< By seat.
};

}  // namespace tickscope::arena
