// The frame of a small chart in a panel.
#pragma once

#include "ui/panels/widgets.h"

namespace tickscope::ui {

/// The plot's area, with a line of text under it.
class Chart {
 public:
  Chart(const Context& context, const char* id, float height_em)
      : corner_(ImGui::GetCursorScreenPos()),
        size(std::max(ImGui::GetContentRegionAvail().x, em(4)), em(height_em)),
        clicked(ImGui::InvisibleButton(id, {static_cast<float>(size.x), em(height_em + 1.2F)})),
        canvas(*ImGui::GetWindowDrawList(), context.fonts, {.size = size + Vec2d{0, em(1.2F)}}, corner_) {
    canvas.screen_box({}, size, {.fill = colors().backdrop}, 0.25F);
  }
  std::optional<Vec2d> mouse() const {
    return ImGui::IsItemHovered() ? std::optional(from_imgui(ImGui::GetIO().MousePos) - from_imgui(corner_))
                                  : std::nullopt;
  }
  void label_ends(const std::string& low, const std::string& high) {
    canvas.screen_text({0, size.y + em(0.15F)}, low, colors().muted);
    canvas.screen_text({size.x - canvas.text_size(high).x, size.y + em(0.15F)}, high, colors().muted);
  }

 private:
  ImVec2 corner_;

 public:
  Vec2d size;
  bool clicked;
  Canvas canvas;
};

}  // namespace tickscope::ui
