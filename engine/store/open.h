// Opens a recording in either encoding.
#pragma once

#include "engine/store/recording.h"
#include "tickscope/model/error.h"

namespace tickscope {

/// JSON Lines is checked whole and rewritten as a temporary .tickrec, so memory stays bounded and seeking is
/// the same for both. Throws InputError for a scene, or a recording with no frame.
Recording open_recording(const std::shared_ptr<const File>& file, Warnings& warnings, Progress& progress);

}  // namespace tickscope
