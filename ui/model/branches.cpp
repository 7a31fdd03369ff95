#include "ui/model/branches.h"

#include <fmt/core.h>

namespace tickscope::ui {

class Branches::Added final : public Change {
 public:
  Added(Branches& branches, RecordingRef branch) : branches_(&branches), branch_(std::move(branch)) {}

  std::string description() const override {
    return fmt::format("the {} \"{}\"", branch_->fork ? "branch" : "replay", branch_->name);
  }
  std::string after_undo() const override { return "It is set aside, under Branches."; }
  void undo() override { branches_->put_aside(branch_); }
  void redo() override { branches_->show(branch_); }

 private:
  Branches* branches_;
  RecordingRef branch_;
};

void Branches::add(RecordingRef branch, std::unique_ptr<LivePlay> live) {
  show(branch, std::move(live));
  history_->add(std::make_unique<Added>(*this, std::move(branch)));
}

void Branches::show(const RecordingRef& branch, std::unique_ptr<LivePlay> live) {
  maker_->cancel();
  document_->add(branch, std::move(live));
  if (const RecordingRef parent = branch->parent.lock(); document_->lists(parent))
    comparer_->compare_with(parent);
}

void Branches::put_aside(const RecordingRef& branch) {
  maker_->cancel();
  document_->put_aside(branch);
  if (branch->frames.filling()) maker_->release_simulation();
  if (comparer_->other() == branch) comparer_->compare_with(nullptr);
}

void Branches::switch_to(const RecordingRef& recording) {
  RecordingRef before = document_->current();
  const bool swap = comparer_->other() == recording;
  document_->switch_to(recording);
  if (swap) comparer_->compare_with(std::move(before));
}

void Branches::discard(const RecordingRef& branch) {
  document_->discard(branch);
  history_->forget_undone();
}

}  // namespace tickscope::ui
