// The whole debugger around games of your own: the window and every command. Link `tickscope::debugger`.
#pragma once

#include "tickscope/game/game.h"
#include "tickscope/game/state_hash.h"
#include "tickscope/model/error.h"
#include "tickscope/model/random.h"

namespace tickscope {

/// Call it from `main`, and return what it returns.
int run_debugger(int argc, const char* const* argv, std::vector<OwnGame> games = {});

}  // namespace tickscope
