// The row above the timeline: recording, playing, the speed, the tick, and whose screen is shown.
#pragma once

#include "ui/panels/context.h"

namespace tickscope::ui {

class Transport {
 public:
  void draw(const Context& context);
  /// Gives the keyboard to the tick's box.
  void start_typing() { start_typing_ = true; }

 private:
  bool start_typing_ = false;
};

}  // namespace tickscope::ui
