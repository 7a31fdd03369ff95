// Changes the marks of a JSON Lines recording, and copies every other line byte for byte.
#pragma once

#include "engine/format/mark_edits.h"
#include "engine/model/progress.h"
#include "engine/platform/file.h"

namespace tickscope {

/// The source must be UTF-8, plain (see LogForm), and valid to its last line. Returns whether it has an `end`
/// record.
bool splice_marks(const std::shared_ptr<const File>& source, const MarkEdits& edits, File& out,
                  Progress& progress);

}  // namespace tickscope
