// What the user has done to a document, for undo and redo.
#pragma once

#include "ui/model/take.h"

namespace tickscope::ui {

class History {
 public:
  struct Step {
    std::shared_ptr<Take> take;
    std::optional<MarkEdits> marks;  ///< Without these, the step made the take, or brought it back.

    /// Such as "deleting the mark at tick 40".
    std::string description() const;
  };

  /// Nothing can be redone after it. With `typing`, it joins the last step if that made or was naming the
  /// same mark, and has not been sealed.
  void add(Step step, bool typing = false);
  void seal() { sealed_ = true; }
  void forget_undone() { undone_.clear(); }

  bool can_undo() const { return !done_.empty(); }
  bool can_redo() const { return !undone_.empty(); }
  /// Each returns the step that the caller must now take back, or take again.
  Step undo() { return move_last(done_, undone_); }
  Step redo() { return move_last(undone_, done_); }

 private:
  Step move_last(std::vector<Step>& from, std::vector<Step>& to);

  std::vector<Step> done_, undone_;
  bool sealed_ = true;
};

}  // namespace tickscope::ui
