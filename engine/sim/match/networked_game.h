// A game whose server and clients can each write a log of their own.
#pragma once

#include "engine/sim/match/journal.h"
#include "tickscope/game/game.h"

namespace tickscope {

/// None of this may change how the game plays, or its hash. Peers are numbered as in the Journal.
class NetworkedGame : public Game {
 public:
  /// From now on it tells the journal of every message, shot and step. Call it before the first frame. The
  /// journal must outlive the game, and is no part of `save`.
  virtual void keep(Journal& journal) = 0;
  /// Every field that the peer knows at the latest frame, changed or not.
  virtual std::vector<Fields> fields_at(std::size_t peer) const = 0;
  /// The process that is given this action.
  virtual std::size_t peer_of(const Action& action) const = 0;
};

}  // namespace tickscope
