// The part of a player's state that its commands move, and one step of it.
#pragma once

#include "engine/games/arena/rules.h"
#include "tickscope/model/frame.h"

namespace tickscope::arena {

struct Motion {
  BodyState body;
  bool alive = true;
};

/// One command as a server or a client carried it out.
struct Step {
  std::optional<Tick> command;  ///< Empty if the server had none, and went on with the last stride.
  Stride stride;
  double dt_ms = 0;
  Motion after;
  std::vector<Contact> contacts;
};

}  // namespace tickscope::arena
