// The usual remedies, in the words of the engine that was recorded, and only those that it has.
#pragma once

#include "engine/model/traits.h"

namespace tickscope::glitches {

/// Each is an order, such as "add position iterations".
struct Advice {
  const char* for_speed;  ///< Of a body that jumps through another.
  const char* for_contacts;
  const char* for_joints;
  const char* for_seams;
  const char* for_bounces;  ///< Null if the engine bounces bodies at any speed.
};

const Advice& advice_for(Solver solver);

}  // namespace tickscope::glitches
