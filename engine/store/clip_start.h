// What a clip must take over from the ticks before it, so that it reads as that part of the whole did.
#pragma once

#include "engine/store/recording.h"

namespace tickscope {

struct ClipStart {
  /// The fields, values and drawings that still hold, as notes of the clip's first tick.
  std::vector<Note> holding;
  /// In a rollback game, the last pass over that tick. The clip counts its passes from there.
  std::uint32_t pass = 0;

  static ClipStart of(const Recording& source, Tick first, Progress& progress);
  /// The note as the clip has it. Empty for one of a pass that began and ended before the clip's own.
  std::optional<Note> renumbered(Note note, int version) const;
};

}  // namespace tickscope
