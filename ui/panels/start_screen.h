// What the window offers when nothing is open.
#pragma once

#include "ui/model/previews.h"
#include "ui/panels/context.h"

namespace tickscope::ui {

class StartScreen {
 public:
  void draw(const Context& context, Previews& previews);
  /// So that the unsaved recordings are looked for again when it is next drawn.
  void forget_unsaved() {
    unsaved_.reset();
    to_discard_.clear();
  }

 private:
  void draw_unsaved(const Context& context);
  void draw_demos(const Context& context, Previews& previews);

  Complaint complaint_ = Complaint::hit;  ///< Whose demos are shown.
  std::optional<std::vector<std::filesystem::path>> unsaved_;
  std::filesystem::path to_discard_;  ///< The one whose Discard was clicked once.
};

}  // namespace tickscope::ui
