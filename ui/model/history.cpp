#include "ui/model/history.h"

#include <fmt/core.h>

namespace tickscope::ui {

std::string History::Step::description() const {
  if (!marks) return fmt::format("the branch \"{}\"", take->name);
  if (marks->added.empty()) return fmt::format("deleting the mark at tick {}", marks->removed[0].tick);
  return fmt::format("{} the mark at tick {}", marks->removed.empty() ? "adding" : "renaming",
                     marks->added[0].tick);
}

void History::add(Step step, bool typing) {
  undone_.clear();
  Step* last = sealed_ || !typing ? nullptr : &done_.back();
  if (last != nullptr && last->take == step.take && last->marks && step.marks &&
      last->marks->added == step.marks->removed) {
    last->marks->added = step.marks->added;
  } else {
    done_.push_back(std::move(step));
  }
  sealed_ = false;
}

History::Step History::move_last(std::vector<Step>& from, std::vector<Step>& to) {
  seal();
  to.push_back(std::move(from.back()));
  from.pop_back();
  return to.back();
}

}  // namespace tickscope::ui
