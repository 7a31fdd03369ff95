// What a recording's own file holds of it, and whether that file has changed.
#pragma once

#include "ui/model/recording/open_recording.h"

namespace tickscope::ui {

/// As its file has it, which may be without frames.
const Recording& as_stored(const OpenRecording& open);
/// With frames, unless only a part of those has been simulated.
const Recording& fullest_form(const OpenRecording& open);
/// The file at the recording's path, if it has been written again since it was last known to hold this run.
std::shared_ptr<const File> rewritten_file(const OpenRecording& open);

}  // namespace tickscope::ui
