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

/// All that it holds, with its marks, as a value that may go to another thread.
class WholeCopy {
 public:
  /// `recording` is the form of it to write, unless it is of a match.
  WholeCopy(const OpenRecording& open, Recording recording)
      : recording_(std::move(recording)), match_(open.match.snapshot()), options_(open.copy_options()) {}

  /// As a .tickrec.
  void write(const std::shared_ptr<File>& out, Progress& progress) const;
  void save(const std::filesystem::path& path, Progress& progress) const;
  const MarkEdits& marks() const { return options_.marks; }
  Tick last() const { return recording_.ticks().last; }

 private:
  Recording recording_;
  Snapshot<Match> match_;
  CopyOptions options_;
};

}  // namespace tickscope::ui
