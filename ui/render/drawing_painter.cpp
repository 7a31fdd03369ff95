#include "ui/render/drawing_painter.h"

#include "engine/platform/text.h"

namespace tickscope::ui {
namespace {

void paint_drawn_text(Canvas& canvas, const DrawItem& item, ImU32 color) {
  constexpr std::size_t most_drawn_bytes = 1'000;
  if (!canvas.sees(item.points[0], 20 * canvas.em() / canvas.camera().scale)) return;
  const std::string words = cut_text(item.text, most_drawn_bytes, "\u2026");
  const Vec2d half = canvas.text_size(words) / 2.0;
  const Vec2d middle = canvas.camera().to_screen(widen(item.points[0]));
  const Vec2d padding{canvas.em() * 0.2, 0};
  canvas.screen_box(middle - half - padding, middle + half + padding,
                    {.fill = faded(colors().backdrop, 0.7F)}, 0.2F);
  canvas.screen_text(middle - half, words, color);
}

void paint_drawn_item(Canvas& canvas, const DrawItem& item) {
  const std::vector<Vec2>& points = item.points;
  if (points.empty()) return;
  const std::uint32_t rgb = item.color.value_or(0);
  const Pen pen{item.color ? IM_COL32(rgb >> 16 & 0xFF, rgb >> 8 & 0xFF, rgb & 0xFF, 0xFF) : colors().text, 0,
                2};
  if (item.kind == DrawKind::text) {
    paint_drawn_text(canvas, item, pen.line);
  } else if (item.kind == DrawKind::circle && item.radius * canvas.camera().scale > 2) {
    if (canvas.sees(points[0], item.radius)) canvas.shape(Shape::circle(item.radius), {points[0]}, pen);
  } else if (points.size() == 1) {
    canvas.dot(widen(points[0]), 0.15F, {.fill = pen.line});
  }
  for (std::size_t i = 1; i < points.size(); ++i) {
    if (item.kind == DrawKind::arrow && i + 1 == points.size()) {
      canvas.arrow(widen(points[i - 1]), widen(points[i]), pen);
    } else {
      canvas.line(widen(points[i - 1]), widen(points[i]), pen);
    }
  }
  if (item.kind == DrawKind::polygon && points.size() > 2)
    canvas.line(widen(points.back()), widen(points[0]), pen);
}

}  // namespace

void paint_drawings(Canvas& canvas, const Recording& recording, const DrawLog& log, Tick tick,
                    const LayerNames& hidden) {
  for (const Drawing* drawing : log.at(recording, tick, hidden)) {
    for (const DrawItem& item : drawing->items) paint_drawn_item(canvas, item);
  }
}

void paint_drawings(Canvas& canvas, const Recording& recording, Tick tick, const LayerNames& hidden) {
  paint_drawings(canvas, recording, DrawLog::of(recording, tick), tick, hidden);
}

}  // namespace tickscope::ui
