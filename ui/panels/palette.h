// Finds a command, a demo, a tick or a shot by typing.
#pragma once

#include "ui/panels/context.h"

namespace tickscope::ui {

class CommandPalette {
 public:
  void open(const Context& context);
  void draw(const Context& context);

 private:
  std::string query_;
  int chosen_ = 0;
};

}  // namespace tickscope::ui
