// Which file holds a recording that is open, if any does.
#pragma once

#include "engine/store/save_marks.h"
#include "ui/model/unsaved.h"

namespace tickscope::ui {

struct Storage {
  std::optional<SavedFile> saved;
  std::optional<FileVersion> compared;   ///< A later version of that file, which still held this run.
  UnsavedFolder::Claim unsaved;          ///< Where it is kept until it is saved, if it is worth keeping.
  bool only_copy = false;                ///< No file holds it any more.
  std::optional<Recording> inputs_only;  ///< What the file holds, if that has no frames.

  /// Where it is saved, or else empty.
  std::filesystem::path path() const { return saved ? saved->path : std::filesystem::path(); }
};

}  // namespace tickscope::ui
