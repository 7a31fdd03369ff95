// The mistakes that can be built into the duel's peers, each named after the cause of the desync it gives.
#pragma once

#include <array>
#include <cstdint>

namespace tickscope::duel {

enum class Fault : std::uint8_t {
  none,
  seed_not_shared,     ///< Blue makes up a seed of its own.
  input_not_rounded,   ///< Each sends its stick rounded, and applies it as it was.
  meter_not_saved,     ///< Each leaves the boost meters out of what it restores.
  sparks_draw_random,  ///< Blue shows sparks, and takes their numbers from the game's generator.
  pickups_reversed,    ///< Blue walks the pickups in the other order.
  meter_in_floats,     ///< Blue holds the meters in floats.
  faster_serve,        ///< Blue has another constant.
};

constexpr auto names_of(Fault) {
  return std::array{"none",   "initial-state", "inputs",    "not-restored",
                    "hidden", "order",         "precision", "rules"};
}

}  // namespace tickscope::duel
