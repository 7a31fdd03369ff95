// Chooses what a clip of a match must hold of each log, so that its shots keep their verdicts.
#pragma once

#include "engine/store/match/match_file.h"

namespace tickscope {

struct Theory;

/// `ticks` are the default peer's. The clip has just these `shots`, from `shots_of`, and runs on for as long
/// as they need. Throws InputError if the ticks are not all in the match. `theory` is that of all its shots,
/// or null.
MatchCopy plan_clip(const Match& match, TickRange ticks, std::span<const Shot> shots, const Theory* theory);
/// Those of `shots` whose ticks are in the range.
std::span<const Shot> shots_within(std::span<const Shot> shots, TickRange ticks);
/// A second before the shot to a second after it, within the match.
TickRange ticks_around(const Recording& recording, const Shot& shot);

}  // namespace tickscope
