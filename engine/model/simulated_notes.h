// Which notes of a replay its simulation makes.
#pragma once

#include "tickscope/model/note.h"

namespace tickscope {

/// A shot, or the hit of a shot's projectile. Verifying a replay compares these.
inline bool is_shot_or_hit(const Note& note) {
  return std::holds_alternative<Shot>(note) || std::holds_alternative<ProjectileHit>(note);
}

/// Simulating again writes it again, so an inputs-only file leaves it out, and a branch does not copy it.
inline bool is_simulation_output(const Note& note) { return is_simulated(note) || is_shot_or_hit(note); }

}  // namespace tickscope
