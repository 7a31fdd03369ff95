#include "ui/model/recording/marks.h"

#include <algorithm>
#include <utility>

namespace tickscope::ui {

void Marks::add_stored(std::vector<Mark> stored) {
  if (stored.empty()) return;
  snapshot_.invalidate();
  for (Mark& mark : stored) {
    if (!erase_one(removed_unread_, mark)) all_.push_back(std::move(mark));
  }
  std::ranges::stable_sort(all_, {}, &Mark::tick);
}

void Marks::show(const MarkEdits& edits) {
  snapshot_.invalidate();
  for (const Mark& mark : edits.removed) {
    if (!erase_one(all_, mark)) removed_unread_.push_back(mark);
  }
  for (const Mark& mark : edits.added) {
    if (!erase_one(removed_unread_, mark)) MarkEdits{.added = {mark}}.apply_to(all_);
  }
}

void Marks::edit(const MarkEdits& edits) {
  show(edits);
  unsaved_ = unsaved_.then(edits);
}

MarkEdits Marks::rename(std::size_t index, std::string text) {
  MarkEdits change{.removed = {all_[index]}};
  all_[index].text = std::move(text);
  snapshot_.invalidate();
  change.added = {all_[index]};
  unsaved_ = unsaved_.then(change);
  return change;
}

void Marks::set_saved(MarkEdits saved, const MarkEdits& written) {
  const MarkEdits before = edits();
  saved_ = std::move(saved);
  unsaved_ = written.inverse().then(unsaved_);
  show(before.inverse().then(edits()));
}

}  // namespace tickscope::ui
