// The parts into which the window is divided, and the bars between them.
#pragma once

#include <algorithm>

#include "ui/panels/widgets.h"
#include "ui/render/imgui_version.h"

namespace tickscope::ui {

template <class Draw>
void region(const char* id, ImVec2 at, ImVec2 size, bool padded, Draw&& draw) {
  ImGui::SetCursorScreenPos(at);
  if (compat::begin_child(id, {std::max(size.x, 1.0F), std::max(size.y, 1.0F)}, padded,
                          ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse))
    draw();
  ImGui::EndChild();
}

/// `sign` says which way a drag grows the region, whose extent is in ems. A double click folds the region
/// away or brings it back.
inline void splitter(const char* id, ImVec2 size, float sign, float& extent_em, bool& folded) {
  const bool upright = size.y > size.x;
  ImGui::InvisibleButton(id, size);
  const bool hot = ImGui::IsItemHovered() || ImGui::IsItemActive();
  if (hot && !folded) ImGui::SetMouseCursor(upright ? ImGuiMouseCursor_ResizeEW : ImGuiMouseCursor_ResizeNS);
  if (ImGui::IsItemActive() && !folded)
    extent_em += sign * (upright ? ImGui::GetIO().MouseDelta.x : ImGui::GetIO().MouseDelta.y) / em();
  if (ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) folded = !folded;
  ImGui::GetWindowDrawList()->AddRectFilled(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(),
                                            hot ? colors().accent : colors().raised);
}

}  // namespace tickscope::ui
