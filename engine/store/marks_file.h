// `NAME.marks`, which holds the marks of a recording whose own file must be left alone.
#pragma once

#include "engine/format/file_version.h"
#include "engine/format/mark_edits.h"
#include "tickscope/model/error.h"

namespace tickscope {

/// A game may put one run after another at the same path, so each run's marks go with its fingerprint.
class MarksFile {
 public:
  /// Reads the one beside this recording, if there is one. Throws InputError or FileError if it is
  /// unreadable.
  explicit MarksFile(const std::filesystem::path& recording);
  static std::filesystem::path path_beside(const std::filesystem::path& recording);

  /// Takes out the marks of the run that this file holds.
  MarkEdits take(const File& recording);
  void put(Fingerprint run, MarkEdits edits);
  /// How many marks it holds, over all runs.
  std::size_t count() const;
  /// Removes the file if nothing is left in it.
  void save() const;

 private:
  struct Run {
    Fingerprint fingerprint;
    MarkEdits edits;
  };

  std::filesystem::path path_;
  std::vector<Run> runs_;
};

struct MarksBeside {
  MarkEdits edits;
  std::size_t of_other_runs = 0;
};

/// For the recording that was opened from this path. A marks file that cannot be read gives a warning.
MarksBeside marks_beside(const std::filesystem::path& path, const File& recording, Warnings& warnings);

}  // namespace tickscope
