// Writes how one client's rockets ended into a recording that holds both sides.
#pragma once

#include "engine/games/arena/predicted_rockets.h"
#include "tickscope/game/game.h"

namespace tickscope::arena {

/// A near rocket ends on its shooter's screen before the server has heard of it. Its record must not come
/// before its shot, nor without one, so it waits here. This is a plain value.
class ClientHits {
 public:
  void add(const RocketEnd& end) { waiting_.push_back(end); }
  /// Call once a tick, after the server has written its shots and acknowledged the commands.
  void write(BodyId shooter, Tick acknowledged, Stage& stage);
  void add_to(Digest& digest) const;

 private:
  std::vector<RocketEnd> waiting_;
  std::vector<Key> open_shots_;  ///< Written, and still without the client's result.
};

}  // namespace tickscope::arena
