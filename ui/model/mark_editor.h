// Adds, renames and deletes the current recording's marks, in steps that can be undone.
#pragma once

#include "ui/model/history.h"
#include "ui/model/live_runner.h"

namespace tickscope::ui {

class MarkEditor {
 public:
  MarkEditor(Document& document, LiveRunner& live, History& history)
      : document_(&document), live_(&live), history_(&history) {}

  void add(Tick tick);
  void remove(std::size_t index);
  /// One undo takes back all of these calls up to `end_typing`, with the mark itself if it was just added.
  void type_in(std::size_t index, std::string text);
  void end_typing() { history_->seal(); }

 private:
  Document* document_;
  LiveRunner* live_;
  History* history_;
};

}  // namespace tickscope::ui
