// Errors, warnings and confirmations, over the top of the window. Errors and warnings stay until dismissed.
#pragma once

#include "ui/panels/context.h"

namespace tickscope::ui {

class Messages {
 public:
  void draw(const Context& context, double seconds);
  bool fading() const { return fading_; }

 private:
  bool fading_ = false;
};

}  // namespace tickscope::ui
