// Writes a recording again: in the other encoding, without its frames, or as a clip.
#pragma once

#include "engine/timeline/recording.h"

namespace tickscope {

struct CopyOptions {
  /// Keep only the scene, the inputs and the hashes. Only for a replay.
  bool inputs_only = false;
  /// Cuts a capture of these ticks, with enough lead-in that its shots keep their verdicts. Needs frames.
  std::optional<TickRange> clip;
  /// Marks to add, in any order.
  std::vector<Mark> marks;
  /// Leave out the source's own marks, except those that its simulation wrote.
  bool replace_marks = false;
};

/// The encoding is told from the extension. The file is replaced in one step, so it may be the source itself.
void save_copy(const Recording& source, const std::filesystem::path& path, const CopyOptions& options,
               Progress& progress);

}  // namespace tickscope
