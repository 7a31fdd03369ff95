// A match's theory in the header of a clip, whose own few shots could not show it.
#pragma once

#include "engine/analysis/shots/inference/theory.h"

namespace tickscope {

/// The header's member for a clip of these ticks. Empty if the logs alone give every result.
Extra theory_for_clip(const Theory& theory, const IdTable& ids, TickRange ticks);
/// Null if the header has none. A member of that name that does not fit is the game's own.
TheoryRef stored_theory_of(const Recording& recording, std::size_t shots);

}  // namespace tickscope
