// Tells whether a file that has been written again still holds the same run.
#pragma once

#include "engine/store/recording.h"

namespace tickscope {

/// Whether `later` has all the frames and notes of `earlier`, in either encoding. It may go on for longer,
/// and its marks may differ.
bool is_same_run(const Recording& earlier, const Recording& later, Progress& progress);
/// The same of a file, which may hold anything.
bool holds_same_run(const Recording& earlier, const std::shared_ptr<const File>& file, Progress& progress);

}  // namespace tickscope
