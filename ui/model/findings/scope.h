// What was checked in a match and what was not, so that a short list of findings is not taken for a clean
// match.
#pragma once

#include "ui/model/recording/open_recording.h"

namespace tickscope::ui {

/// Paragraphs. The recording must be a match's.
std::vector<std::string> scope_of(const OpenRecording& recording);

}  // namespace tickscope::ui
