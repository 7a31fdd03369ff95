// Measures a distance in the viewport.
#pragma once

#include "ui/panels/context.h"

namespace tickscope::ui {

class RulerTool {
 public:
  /// Call just after the viewport's widget, with the point under the cursor.
  void update(Vec2d point);
  void clear() { ends_.reset(); }
  void paint(Canvas& canvas, const Header& header) const;
  std::optional<double> measured() const {
    return ends_ ? std::optional(length((*ends_)[1] - (*ends_)[0])) : std::nullopt;
  }

 private:
  std::optional<std::array<Vec2d, 2>> ends_;
};

}  // namespace tickscope::ui
