// The menu of a right click, made of the commands that apply to what was clicked.
#pragma once

#include <optional>

#include "ui/panels/context.h"

namespace tickscope::ui {

class ContextMenu {
 public:
  /// For what is selected, or for a tick of the timeline.
  void open(std::optional<Tick> tick) {
    to_open_ = true;
    tick_ = tick;
  }
  void draw(const Context& context);

 private:
  bool to_open_ = false;
  std::optional<Tick> tick_;
};

}  // namespace tickscope::ui
