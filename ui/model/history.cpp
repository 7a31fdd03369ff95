#include "ui/model/history.h"

#include <fmt/core.h>

namespace tickscope::ui {

void History::add(std::string description, std::function<void()> undo, std::function<void()> redo) {
  struct Plain final : Change {
    std::string words;
    std::function<void()> back, again;
    std::string description() const override { return words; }
    void undo() override { back(); }
    void redo() override { again(); }
  };
  auto change = std::make_unique<Plain>();
  change->words = std::move(description);
  change->back = std::move(undo);
  change->again = std::move(redo);
  add(std::move(change));
}

void History::forget_lapsed() {
  for (Changes* changes : {&done_, &undone_}) {
    if (std::erase_if(*changes, [](const auto& change) { return change->has_lapsed(); }) > 0) seal();
  }
}

void History::add(std::unique_ptr<Change> change) {
  undone_.clear();
  if (sealed_ || !done_.back()->absorb(*change)) done_.push_back(std::move(change));
  sealed_ = false;
}

void History::undo() {
  if (!can_undo()) return;
  services_->attempt([&] {
    Change& change = move_last(done_, undone_);
    change.undo();
    const std::string more = change.after_undo();
    services_->say(Message::Level::info,
                   fmt::format("Undid {}.{}{}", change.description(), more.empty() ? "" : " ", more));
  });
}

void History::redo() {
  if (!can_redo()) return;
  services_->attempt([&] {
    Change& change = move_last(undone_, done_);
    change.redo();
    services_->say(Message::Level::info, fmt::format("Redid {}.", change.description()));
  });
}

Change& History::move_last(Changes& from, Changes& to) {
  seal();
  to.push_back(std::move(from.back()));
  from.pop_back();
  return *to.back();
}

}  // namespace tickscope::ui
