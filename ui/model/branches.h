// Adds branches to the document, moves between them and undoes them, with each compared to where it came
// from.
#pragma once

#include "ui/model/branch_maker.h"
#include "ui/model/comparer.h"
#include "ui/model/history.h"

namespace tickscope::ui {

/// Its methods throw what Document's do.
class Branches {
 public:
  Branches(Document& document, BranchMaker& maker, Comparer& comparer, History& history)
      : document_(&document), maker_(&maker), comparer_(&comparer), history_(&history) {}

  /// A new branch, or one that was set aside, as a step that can be undone. See Document::add.
  void add(RecordingRef branch, std::unique_ptr<LivePlay> live = nullptr);
  /// Switching to the recording that is compared with swaps the two, so that the comparison goes on.
  void switch_to(const RecordingRef& recording);
  /// Deletes a branch that was set aside, for good.
  void discard(const RecordingRef& branch);

 private:
  class Added;
  void show(const RecordingRef& branch, std::unique_ptr<LivePlay> live = nullptr);
  void put_aside(const RecordingRef& branch);

  Document* document_;
  BranchMaker* maker_;
  Comparer* comparer_;
  History* history_;
};

}  // namespace tickscope::ui
