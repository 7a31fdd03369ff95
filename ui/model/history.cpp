#include "ui/model/history.h"

#include <fmt/core.h>

namespace tickscope::ui {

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
