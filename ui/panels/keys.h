// What the window saw of the keyboard since the last frame.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "tickscope/model/geometry.h"

namespace tickscope::ui {

struct Keys {
  std::vector<std::string> pressed;  ///< As shortcuts are written: "Space", "Ctrl+O", "Shift+Left".
  Vec2 move;                         ///< The WASD keys that are down, by their place on the keyboard.
  bool crouch = false;
  int weapon_steps = 0;  ///< The presses of E less those of Q, also by their place.

  bool has(std::string_view key) const { return std::ranges::find(pressed, key) != pressed.end(); }
};

}  // namespace tickscope::ui
