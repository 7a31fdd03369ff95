// A game with no server, whose peers each simulate all of it and can each write a log of their own.
#pragma once

#include <deque>

#include "engine/sim/match/rollback_log.h"
#include "tickscope/game/game.h"

namespace tickscope {

class RollbackGame : public Game {
 public:
  /// From now on each peer writes its log, from frame 0. There is one for each of `players`, in that order.
  /// Call it before the first step. The logs must last while the game steps, and are no part of `save`. They
  /// change neither how the game plays nor its hash.
  virtual void keep(std::deque<RollbackLog>& logs) = 0;
};

/// Whether it has players with a link between them, but no server and so nothing to rewind.
inline bool is_rollback_game(const Game& game) { return dynamic_cast<const RollbackGame*>(&game) != nullptr; }

}  // namespace tickscope
