// What the window needs to know of a replay's game, asked once for a document.
#pragma once

#include "engine/model/header.h"
#include "engine/sim/match/rollback_game.h"
#include "tickscope/game/game.h"
#include "tickscope/model/error.h"

namespace tickscope::ui {

/// A capture has no players and no capabilities.
struct GameInfo {
  std::vector<BodyId> players;  ///< The bodies that have a client.
  Capabilities capabilities;
  bool rolls_back = false;  ///< Its players are peers, with no server.

  static GameInfo of(const Header& header, const GameFactory& make_game) {
    if (!header.scene) return {};
    try {
      const std::unique_ptr<Game> game = make_game(*header.scene);
      return {game->players(), game->capabilities(), is_rollback_game(*game)};
    } catch (const InputError&) {
      return {};  // A game that this build lacks. Verifying says so, and the frames can still be seen.
    }
  }
};

}  // namespace tickscope::ui
