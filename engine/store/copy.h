// Writes a recording again: in the other encoding, without its frames, or as a clip.
#pragma once

#include "engine/format/file_version.h"
#include "engine/format/mark_edits.h"
#include "engine/store/recording.h"

namespace tickscope {

/// The header's member that says what a clip is of. A clip of a clip does not inherit it.
constexpr std::string_view clip_subject_key = "opens_on";

struct CopyOptions {
  /// Keep only the scene, the inputs and the hashes. Only for a replay.
  bool inputs_only = false;
  /// Cuts a capture of these ticks, with enough lead-in that its shots keep their verdicts. Needs frames.
  std::optional<TickRange> clip;
  /// In a clip, which shots, fires and hits to keep. By default it is those of its ticks. With this, the clip
  /// gets no lead-in of its own.
  std::function<bool(const Note&)> keeps_attack;
  Extra clip_header;  ///< Members to add to a clip's header, unless it has them.
  MarkEdits marks;
  /// For a copy that replaces its own source: that file as it was read. It is replaced only if it is still
  /// so.
  std::optional<FileVersion> source_file;
};

/// The earliest tick that any side of any policy could look at for this shot.
Tick lead_in_of(const Recording& source, const Shot& shot);

/// Its memory does not grow with the recording's length.
void write_copy(const Recording& source, const std::shared_ptr<File>& out, Encoding encoding,
                const CopyOptions& options, Progress& progress);

/// Throws FileError if this is a file that a program is writing, or the source and no longer as it was read.
void check_replaceable(const std::filesystem::path& path, const std::optional<FileVersion>& source_file);

/// The encoding is told from the extension. The file is replaced in one step, so it may be the source itself.
/// Throws FileError rather than replace a file that a program is writing, whose later records would be lost.
void save_copy(const Recording& source, const std::filesystem::path& path, const CopyOptions& options,
               Progress& progress);

}  // namespace tickscope
