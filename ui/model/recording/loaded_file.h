// A recording as the window opens it: safe from whatever later becomes of its file, and with the marks that
// are kept beside that.
#pragma once

#include "engine/store/match/match.h"
#include "engine/store/open.h"
#include "engine/store/save_marks.h"
#include "ui/model/services.h"

namespace tickscope::ui {

struct LoadedFile {
  std::string name;
  Recording recording;
  /// One of these says where it came from, unless that was a pipe.
  std::optional<SavedFile> saved{};
  UnsavedFolder::Claim unsaved{};
  /// The file itself, if it is read in place because no copy could be made.
  std::shared_ptr<const File> read_in_place{};
  std::size_t marks_of_other_runs = 0;
  bool being_written = false;
  std::optional<Match> match{};    ///< If there is one, the rest is of its default peer's log.
  std::filesystem::path folder{};  ///< Set if the match is all of one.
  bool partial = false;            ///< The recording is the start of a log that is still being read.

  /// `on_first_frames` is only for JSON Lines.
  static LoadedFile read(const std::filesystem::path& path, const std::shared_ptr<File>& file,
                         const UnsavedFolder& unsaved_folder, Warnings& warnings, Progress& progress,
                         std::optional<std::size_t> run = {}, const OnFirstFrames& on_first_frames = {});
  /// A folder, or several logs, as a match.
  static LoadedFile read_logs(std::span<const std::filesystem::path> given, Warnings& warnings,
                              Progress& progress, std::optional<std::size_t> run);
  /// For a recording that is a copy already, of this version of the file.
  static LoadedFile copied(const std::filesystem::path& path, const File& file, const FileVersion& version,
                           Recording recording, Warnings& warnings);

  /// Tells the user of marks that are not in the file itself, and of a game that is still writing it.
  void announce(Services& services) const;
};

}  // namespace tickscope::ui
