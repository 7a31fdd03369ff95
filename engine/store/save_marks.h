// Saves marks to the file that a recording was read from, without losing anything that was not read.
#pragma once

#include "engine/store/marks_file.h"
#include "engine/store/recording.h"

namespace tickscope {

/// Where a recording was read from or saved to, and what is known to be there.
struct SavedFile {
  std::filesystem::path path;
  FileVersion version;
  MarkEdits in_file{};    ///< How the file's own marks have come to differ from the recording's.
  MarkEdits beside{};     ///< What its marks file changes on top of that.
  bool outgrown = false;  ///< It holds more than was read.

  MarkEdits marks() const { return in_file.then(beside); }
};

enum class MarksOutcome : std::uint8_t {
  saved_already,
  in_file,
  // The marks went into the marks file, since the recording's own:
  grown,
  being_written,
  maybe_unfinished,
  damaged,
  read_only,
  not_utf8,
  not_plain,  ///< It is compressed or a match, or has other output, several runs or records out of order.
  // Nothing was saved, since the path leads to:
  another_run,
  no_file,
};

/// Makes `edits` on the file as it now stands, so marks that others have saved stay. Nothing else is ever
/// written from `read`, which serves to tell whether it is still the same run. It brings `saved` up to date.
MarksOutcome save_marks(const Recording& read, const MarkEdits& edits, SavedFile& saved, Progress& progress);

}  // namespace tickscope
