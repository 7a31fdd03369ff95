// A recording as the window opens it: safe from whatever later becomes of its file, and with the marks that
// are kept beside that.
#pragma once

#include "engine/store/recording.h"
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

  static LoadedFile read(const std::filesystem::path& path, const std::shared_ptr<File>& file,
                         const UnsavedFolder& unsaved_folder, Warnings& warnings, Progress& progress);
  /// For a recording that is a copy already, of this version of the file.
  static LoadedFile copied(const std::filesystem::path& path, const File& file, const FileVersion& version,
                           Recording recording, Warnings& warnings);

  /// Tells the user of marks that are not in the file itself, and of a game that is still writing it.
  void announce(Services& services) const;
};

}  // namespace tickscope::ui
