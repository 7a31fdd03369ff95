// What the mouse does in any view of a world: it zooms, pans and drags out a box.
#pragma once

#include <optional>

#include "ui/render/canvas.h"

namespace tickscope::ui {

// Call each just after the view's widget.

/// True if it moved the camera. `mouse` is in the camera's pixels.
bool steer_camera(Camera& camera, Vec2d mouse);

/// Whether a key is down that adds to the selection.
bool adds_to_selection();

class SelectionBox {
 public:
  void start(Vec2d point) { corners_ = {point, point}; }
  /// The box, in the frame in which the button comes up after a drag.
  std::optional<Bounds> update(Vec2d point);
  void paint(Canvas& canvas) const;

 private:
  Bounds bounds() const;

  std::optional<std::array<Vec2d, 2>> corners_;
  bool dragged_ = false;
};

}  // namespace tickscope::ui
