// A recording's marks: those in its file, with the changes that were saved since and those that were not.
#pragma once

#include "engine/format/mark_edits.h"
#include "ui/model/background/snapshot.h"

namespace tickscope::ui {

class Marks {
 public:
  /// In order of tick.
  const std::vector<Mark>& all() const { return all_; }
  const Snapshot<std::vector<Mark>>& snapshot() const { return snapshot_.of(all_); }
  /// How they differ from the recording's own.
  MarkEdits edits() const { return saved_.then(unsaved_); }
  const MarkEdits& unsaved() const { return unsaved_; }

  /// Takes in more of the recording's own.
  void add_stored(std::vector<Mark> stored);
  void edit(const MarkEdits& edits);
  /// It keeps its place in the list. Returns the change.
  MarkEdits rename(std::size_t index, std::string text);
  /// `written` are the unsaved edits that a save took. `saved` is all that the file now has beyond the
  /// recording, which may include another window's marks.
  void set_saved(MarkEdits saved, const MarkEdits& written = {});

 private:
  void show(const MarkEdits& edits);

  std::vector<Mark> all_;
  SnapshotCache<std::vector<Mark>> snapshot_;
  std::vector<Mark> removed_unread_;  ///< Removed before the recording was read as far as them.
  MarkEdits saved_, unsaved_;
};

}  // namespace tickscope::ui
