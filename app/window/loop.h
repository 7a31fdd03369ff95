// One turn of the window: events in, a frame out.
#pragma once

#include <chrono>

#include "app/window/input.h"
#include "app/window/platform.h"
#include "ui/panels/workbench/workbench.h"

namespace tickscope {

class WindowLoop {
 public:
  WindowLoop(Platform& platform, ui::Workbench& workbench) : platform_(&platform), workbench_(&workbench) {}

  /// Until the user quits. It draws no frames while nothing can change.
  void run();
  /// Takes the events that are waiting, up to the first that needs a frame to itself, and draws that frame.
  void turn(double seconds);

 private:
  void draw(double seconds);

  Platform* platform_;
  ui::Workbench* workbench_;
  WindowInput input_;
};

}  // namespace tickscope
