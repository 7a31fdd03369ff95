#include "ui/panels/viewport/ruler_tool.h"

#include <fmt/core.h>

#include "ui/panels/widgets.h"

namespace tickscope::ui {

void RulerTool::update(Vec2d point) {
  if (ImGui::IsItemClicked()) ends_ = {point, point};
  if (ends_ && ImGui::IsItemActive() && ImGui::IsMouseDown(ImGuiMouseButton_Left)) (*ends_)[1] = point;
}

void RulerTool::paint(Canvas& canvas, const Header& header) const {
  if (!ends_) return;
  const auto [from, to] = *ends_;
  const Vec2d corner{to.x, from.y};
  for (const Vec2d end : {from, to}) {
    canvas.line(end, corner, {faded(colors().text, 0.35F), 0, 1, true});
    canvas.dot(end, 0.2F, {.fill = colors().text});
  }
  canvas.line(from, to, {colors().text, 0, 1.5F});
  if (from == to) return;
  canvas.label(
      (from + to) / 2.0, 1.1F,
      fmt::format("{}  (x {}, y {})", length_text(length(to - from), header),
                  length_text(std::abs(to.x - from.x), header), length_text(std::abs(to.y - from.y), header)),
      colors().text, true);
}

}  // namespace tickscope::ui
