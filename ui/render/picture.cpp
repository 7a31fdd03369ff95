#include "ui/render/picture.h"

#include <fmt/core.h>

#include "ui/render/drawing_painter.h"
#include "ui/render/framing.h"
#include "ui/render/sheet.h"
#include "ui/render/shot_painter.h"
#include "ui/render/tracer_painter.h"

namespace tickscope::ui {

FramePainter frame_painter(const Recording& recording, PictureSize size, const Bounds& region,
                           std::span<const Shot> shots, DrawLog drawings, LayerNames hidden) {
  return [&recording, region, shots, log = std::move(drawings), left_out = std::move(hidden),
          sheet = std::make_shared<Sheet>(size)](Tick tick) {
    const Header& header = recording.header();
    const Frame logged = recording.frame(tick, Detail::contacts);
    const std::vector<LastSeen> lost = last_seen(recording, logged);
    const Frame frame = with_last_seen(logged, lost);
    const double seconds = (frame.time_ms - recording.time_ms(recording.ticks().first)) / 1000;
    return sheet->png([&] {
      const double top = paint_caption(
          *sheet,
          fmt::format("Tick {}, {:.3f} s{}", tick, seconds,
                      frame.lost ? ": left out or damaged; this is the last frame before it" : ""),
          colors().text, "");
      Canvas canvas = sheet->canvas(camera_on(region, sheet->size() - Vec2d{0, top}, header, 0.92), {0, top});
      paint_backdrop(canvas, true);
      paint_frame(canvas, frame, {});
      paint_drawings(canvas, recording, log, tick, left_out);
      paint_last_seen(canvas, lost);
      paint_tracers(canvas, frame, shots, header.tick_hz, [&](const Shot& shot) {
        return shot.server || header.version >= 2 ? TracerEnd::as_logged(shot)
                                                  : TracerEnd::of(judge(recording, shot));
      });
      paint_scale_bar(canvas, header);
    });
  };
}

Bounds picture_bounds(const Frame& frame, std::optional<BodyId> body) {
  Bounds region = body ? assembly_bounds(frame, *body) : overview_bounds(frame);
  if (body && !region.empty()) region.add(region.center(), length(region.size()) * 0.6F);
  return region;
}

std::string frame_picture(const Recording& recording, Tick tick, PictureSize size, std::optional<BodyId> body,
                          const LayerNames& hidden) {
  const Frame frame = recording.frame(tick);
  return frame_painter(recording, size,
                       picture_bounds(with_last_seen(frame, last_seen(recording, frame)), body), {},
                       DrawLog::of(recording, tick), hidden)(tick);
}

std::string shot_picture(const Recording& recording, const Shot& shot, std::span<const Shot> shots,
                         const std::optional<Policy>& policy, PictureSize size,
                         const std::shared_ptr<const Theory>& theory) {
  const Header& header = recording.header();
  ShotFocus focus(recording, shot, policy, theory);
  focus.gather_fan(recording, shots);
  Sheet sheet(size);
  return sheet.png([&] {
    const double top =
        paint_caption(sheet, focus.title(), color_of(focus.verdict), focus.verdict.explanation);
    // The whole shot on the left, and its impact close up on the right.
    const Vec2d half{std::floor(sheet.size().x / 2), sheet.size().y - top};
    for (const bool close : {false, true}) {
      const Vec2d pane{close ? sheet.size().x - half.x : half.x, half.y};
      Canvas canvas = sheet.canvas(
          camera_on(close ? focus.impact_bounds() : focus.whole_bounds(), pane, header, close ? 0.55 : 0.8),
          {close ? half.x : 0, top});
      paint_backdrop(canvas, true);
      if (close) {
        const auto [low, high] = legend_box(canvas, shot_legend(focus, {}));
        canvas.keep_clear(low, high);
      }
      paint_shot(canvas, focus, header, {});
      paint_scale_bar(canvas, header);
      if (!close) continue;
      paint_legend(canvas, shot_legend(focus, {}));
      canvas.screen_line({}, {0, pane.y}, {colors().border, 0, 3});
    }
  });
}

}  // namespace tickscope::ui
