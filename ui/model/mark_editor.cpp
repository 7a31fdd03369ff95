#include "ui/model/mark_editor.h"

#include <fmt/core.h>

namespace tickscope::ui {
namespace {

class MarkChange final : public Change {
 public:
  MarkChange(RecordingRef recording, MarkEdits edits)
      : recording_(std::move(recording)), edits_(std::move(edits)) {}

  std::string description() const override {
    if (edits_.added.empty()) return fmt::format("deleting the mark at tick {}", edits_.removed[0].tick);
    return fmt::format("{} the mark at tick {}", edits_.removed.empty() ? "adding" : "renaming",
                       edits_.added[0].tick);
  }
  void undo() override { recording_->marks.edit(edits_.inverse()); }
  void redo() override { recording_->marks.edit(edits_); }
  bool absorb(const Change& next) override {
    const auto* typed = dynamic_cast<const MarkChange*>(&next);
    if (typed == nullptr || !typed->is_renaming() || typed->recording_ != recording_ ||
        typed->edits_.removed != edits_.added)
      return false;
    edits_.added = typed->edits_.added;
    return true;
  }

 private:
  bool is_renaming() const { return !edits_.added.empty() && !edits_.removed.empty(); }

  RecordingRef recording_;
  MarkEdits edits_;
};

}  // namespace

void MarkEditor::add(Tick tick) {
  if (document_->current()->loading()) return;
  const MarkEdits edits{.added = {{tick, ""}}};
  live_->while_writing([&] {
    // In live play it goes straight into the file, where a crash cannot lose it, and comes back with the
    // other notes.
    live_->running() ? document_->live_play()->note(edits.added[0]) : document_->current()->marks.edit(edits);
    history_->add(std::make_unique<MarkChange>(document_->current(), edits));
  });
}

void MarkEditor::remove(std::size_t index) {
  Marks& marks = document_->current()->marks;
  const MarkEdits edits{.removed = {marks.all()[index]}};
  marks.edit(edits);
  history_->add(std::make_unique<MarkChange>(document_->current(), edits));
}

void MarkEditor::type_in(std::size_t index, std::string text) {
  const RecordingRef& recording = document_->current();
  history_->add(std::make_unique<MarkChange>(recording, recording->marks.rename(index, std::move(text))));
}

}  // namespace tickscope::ui
