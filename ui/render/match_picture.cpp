#include "ui/render/match_picture.h"

#include <fmt/core.h>

#include "engine/analysis/screens/screen.h"
#include "ui/render/drawing_painter.h"
#include "ui/render/framing.h"
#include "ui/render/sheet.h"
#include "ui/render/shot_painter.h"

namespace tickscope::ui {
namespace {

std::string moment_title(const MatchPeer& base, Tick tick) {
  return fmt::format("Tick {} of {}, {:.3f} s", tick, base.name,
                     (base.match_ms(tick) - base.first_ms()) / 1000);
}

}  // namespace

std::size_t columns_for(std::size_t panes, Vec2d area) {
  std::size_t best = 1;
  double largest = 0;
  for (std::size_t columns = 1; columns <= panes; ++columns) {
    const std::size_t rows = (panes + columns - 1) / columns;
    const double size =
        std::min(area.x / static_cast<double>(columns), 1.2 * area.y / static_cast<double>(rows));
    if (size > largest) std::tie(best, largest) = std::pair(columns, size);
  }
  return best;
}

std::string screens_picture(const Match& match, const MatchPeer& base, Tick tick, PictureSize size,
                            std::optional<BodyId> body, const LayerNames& hidden) {
  const Header& header = base.recording.header();
  const Bounds region = picture_bounds(base.recording.frame(tick), body);
  Sheet sheet(size);
  return sheet.png([&] {
    const double top = paint_caption(sheet, moment_title(base, tick), colors().text, "");
    const Vec2d area = sheet.size() - Vec2d{0, top};
    const std::size_t columns = columns_for(match.peers.size(), area);
    const std::size_t rows = (match.peers.size() + columns - 1) / columns;
    const Vec2d pane{std::ceil(area.x / static_cast<double>(columns)),
                     std::ceil(area.y / static_cast<double>(rows))};
    // Each pane's title covers its top.
    const double title = std::min(2.0 * sheet.canvas({.size = sheet.size()}).em(), pane.y / 2);
    Camera camera = camera_on(region, pane - Vec2d{0, title}, header, 0.88);
    camera.size = pane;
    camera.pan({0, title / 2});
    for (std::size_t i = 0; i < columns * rows; ++i) {
      const std::size_t row = i / columns;
      Canvas canvas = sheet.canvas(
          camera, {pane.x * static_cast<double>(i % columns), top + pane.y * static_cast<double>(row)});
      paint_backdrop(canvas, i < match.peers.size());
      if (i >= match.peers.size()) continue;
      const MatchPeer& peer = match.peers[i];
      const std::optional<Frame> frame = screen_of(peer, base, tick, Detail::contacts);
      if (frame) {
        paint_frame(canvas, *frame, {});
        paint_drawings(canvas, peer.recording, frame->tick, hidden);
      }
      paint_pane_title(canvas, screen_title(peer, peer.tick_with(base, tick)),
                       peer.role == Role::client ? colors().shooter_saw : colors().text);
      if (i == 0) paint_scale_bar(canvas, header);
    }
  });
}

std::string ghost_picture(const MatchPeer& base, const MatchPeer& ghost, Tick tick, PictureSize size,
                          std::optional<BodyId> body, const LayerNames& hidden) {
  const Header& header = base.recording.header();
  const Frame frame = base.recording.frame(tick, Detail::contacts);
  const std::optional<Frame> screen = screen_of(ghost, base, tick);
  const std::optional<ScreenLag> lag = body ? lag_of(ghost, base, tick, *body) : std::nullopt;
  Bounds region = picture_bounds(frame, body);
  if (lag) region.add(region.center(), static_cast<float>(1.5 * lag->distance));
  Sheet sheet(size);
  return sheet.png([&] {
    const double top = paint_caption(
        sheet, moment_title(base, tick), colors().text,
        lag ? fmt::format("{} draws {} {}.", ghost.name, frame.label_of(*body), lag_text(*lag, header)) : "");
    Canvas canvas = sheet.canvas(camera_on(region, sheet.size() - Vec2d{0, top}, header, 0.92), {0, top});
    paint_backdrop(canvas, true);
    paint_frame(canvas, frame, {});
    paint_drawings(canvas, base.recording, tick, hidden);
    if (screen) paint_ghosts(canvas, *screen, frame, screen_pen());
    paint_scale_bar(canvas, header);
    paint_legend(canvas, {{screen_title(ghost, ghost.tick_with(base, tick)), screen_pen()}});
  });
}

}  // namespace tickscope::ui
