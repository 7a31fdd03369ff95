// The whole debugger around games of your own: the window and every command. Link `tickscope::debugger`.
#pragma once

#include "engine/games/catalog.h"
#include "engine/model/error.h"
#include "engine/model/random.h"
#include "engine/sim/state_hash.h"

namespace tickscope {

/// Call it from `main`, and return what it returns.
int run_debugger(int argc, const char* const* argv, std::vector<OwnGame> games = {});

}  // namespace tickscope
