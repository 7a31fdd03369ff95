// The current recording's marks, to go to, name and delete.
#pragma once

#include "ui/panels/context.h"

namespace tickscope::ui {

class MarkList {
 public:
  void draw(const Context& context);
  /// Gives the keyboard to the text of the mark at the playhead.
  void start_naming() { start_naming_ = true; }

 private:
  bool start_naming_ = false;
};

}  // namespace tickscope::ui
