#include "ui/panels/viewport/view_mouse.h"

#include <cmath>

#include "ui/panels/widgets.h"
#include "ui/render/motion_painter.h"

namespace tickscope::ui {

bool steer_camera(Camera& camera, Vec2d mouse) {
  const ImGuiIO& io = ImGui::GetIO();
  const Camera before = camera;
  if (ImGui::IsItemHovered() && io.MouseWheel != 0) camera.zoom(mouse, std::pow(1.2, io.MouseWheel));
  const bool pans = ImGui::IsMouseDragging(ImGuiMouseButton_Right) || io.MouseDown[ImGuiMouseButton_Middle];

  if (ImGui::IsItemActive() && pans) camera.pan(from_imgui(io.MouseDelta));
  return before.center != camera.center || before.scale != camera.scale;
}

bool adds_to_selection() { return ImGui::GetIO().KeyCtrl || ImGui::GetIO().KeyShift; }

Bounds SelectionBox::bounds() const {
  Bounds box;
  for (const Vec2d corner : *corners_) box.add(narrow(corner));
  return box;
}

std::optional<Bounds> SelectionBox::update(Vec2d point) {
  if (!corners_) return std::nullopt;
  (*corners_)[1] = point;
  dragged_ = dragged_ || ImGui::IsMouseDragging(ImGuiMouseButton_Left);
  if (ImGui::IsMouseDown(ImGuiMouseButton_Left)) return std::nullopt;
  const auto box = std::exchange(dragged_, false) ? std::optional(bounds()) : std::nullopt;
  corners_.reset();
  return box;
}

void SelectionBox::paint(Canvas& canvas) const {
  if (dragged_) paint_box(canvas, bounds(), {colors().accent, faded(colors().accent, 0.1F), 1});
}

}  // namespace tickscope::ui
