// The inputs, shots and marks of a recording, sorted by kind.
#pragma once

#include <set>

#include "engine/model/input_log.h"
#include "engine/store/game_state.h"

namespace tickscope {

/// Each list is in order of tick.
struct Notes {
  InputLog inputs;
  std::vector<Shot> shots;
  std::vector<Mark> marks;
  std::set<std::string> value_names;  ///< The values themselves are read when one is plotted.
  LoggedState game;
  std::size_t chunks_read = 0;

  /// Adds those that are new since the last call.
  void catch_up(const Recording& recording, Progress* progress = nullptr);
  static Notes of(const Recording& recording, Progress* progress = nullptr);
};

}  // namespace tickscope
