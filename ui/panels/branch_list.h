// The document's recordings, the branches that are set aside, and the comparison.
#pragma once

#include "ui/panels/context.h"

namespace tickscope::ui {

class BranchList {
 public:
  void draw(const Context& context);

 private:
  void draw_set_aside(const Context& context);

  std::weak_ptr<OpenRecording> to_discard_;  ///< The one whose Discard was clicked once.
};

}  // namespace tickscope::ui
