// Looks for evidence that what a server tested comes from across a spawn, a death or a teleport.
#pragma once

#include "engine/analysis/shots/sides.h"

namespace tickscope {

enum class Crossing : std::uint8_t {
  none,
  not_alive,   ///< The body did not exist at the server's time.
  blend,       ///< The pose lies on the line from where it vanished to where it appeared.
  other_life,  ///< The pose is one that it had on the other side of a jump.
  dropped,     ///< The server lacked a body that had just spawned, or that has died or jumped since.
};

/// For a pose that the server logged and the recording does not give at the server's time.
Crossing crossing_of_pose(const Sides& sides, BodyId id, const Pose& pose);
/// For a body that the server lacked and the recording has at the server's time.
Crossing crossing_of_absence(const Sides& sides, BodyId id);

}  // namespace tickscope
