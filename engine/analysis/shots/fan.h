// The pellets of one shot: those with the same shooter, key and tick.
#pragma once

#include "engine/analysis/shots/trace.h"

namespace tickscope {

struct Pellet {
  Shot shot;
  Verdict verdict;
  Trace client{};
  Trace server{};
  /// Whether each side says that it hit something that can move.
  bool client_hit = false;
  bool server_hit = false;

  const Trace& trace(Side side) const { return side == Side::client ? client : server; }
};

/// Those of `shots`, which are in order of tick, that were fired with this one, itself included, by pellet
/// number. Empty unless there are several.
std::vector<Shot> pellets_with(const Shot& shot, std::span<const Shot> shots);

}  // namespace tickscope
