#include "ui/render/picture.h"

#include <fmt/core.h>
#include <imgui.h>
#include <imgui_internal.h>

#include "ui/render/framing.h"
#include "ui/render/imgui_version.h"
#include "ui/render/raster.h"
#include "ui/render/shot_painter.h"

namespace tickscope::ui {
namespace {

/// Fonts and a draw list, with no ImGui context.
class Sheet {
 public:
  explicit Sheet(PictureSize size)
      : size_(size),
        fonts_(atlas_, std::clamp(static_cast<float>(std::min(size.width, size.height)) / 900, 1.0F, 3.0F)) {
    shared_.ClipRectFullscreen = {0, 0, static_cast<float>(size.width), static_cast<float>(size.height)};
    shared_.InitialFlags =
        ImDrawListFlags_AntiAliasedLines | ImDrawListFlags_AntiAliasedFill | ImDrawListFlags_AllowVtxOffset;
    shared_.SetCircleTessellationMaxError(0.3F);
    build_atlas();
  }

  Sheet(const Sheet&) = delete;
  Sheet& operator=(const Sheet&) = delete;
  ~Sheet() { compat::release_atlas(atlas_); }

  Vec2d size() const { return {static_cast<double>(size_.width), static_cast<double>(size_.height)}; }
  Canvas canvas(const Camera& camera, Vec2d corner = {}) {
    return {list_, fonts_, camera, {static_cast<float>(corner.x), static_cast<float>(corner.y)}};
  }

  /// It calls `paint` again if that used letters that the fonts did not yet have.
  std::string png(const std::function<void()>& paint) {
    for (;;) {
      list_._ResetForNewFrame();
      list_.PushClipRectFullScreen();
      compat::use_atlas(list_, atlas_);
      paint();
      if (!fonts_.lack_letters()) return rasterize_png(list_, texture_, size_.width, size_.height);
      compat::release_atlas(atlas_);
      fonts_.load();
      build_atlas();
    }
  }

 private:
  void build_atlas() {
    unsigned char* coverage = nullptr;
    atlas_.GetTexDataAsAlpha8(&coverage, &texture_.width, &texture_.height);
    texture_.coverage = coverage;
    shared_.TexUvWhitePixel = atlas_.TexUvWhitePixel;
  }

  PictureSize size_;
  ImFontAtlas atlas_;
  Fonts fonts_;
  Texture texture_;
  ImDrawListSharedData shared_;
  ImDrawList list_{&shared_};
};

Camera camera_on(const Bounds& bounds, Vec2d size, const Header& header, double fill) {
  Camera camera{.size = size, .y_down = header.y_down};
  camera.fit(bounds, fill);
  return camera;
}

/// Returns the height that it took.
double paint_caption(Sheet& sheet, const std::string& title, ImU32 color, const std::string& body) {
  Canvas canvas = sheet.canvas({.size = sheet.size()});
  const double em = canvas.em();
  const auto wrap = static_cast<float>(std::max(sheet.size().x - 2 * em, em));
  const double height = std::min(
      em * 2.2 + (body.empty() ? 0 : canvas.text_size(body, false, wrap).y + em * 0.4), sheet.size().y / 2);
  canvas.screen_box({}, {sheet.size().x, height}, {.fill = colors().surface});
  canvas.screen_text({em, em * 0.6}, title, color, true);
  canvas.screen_text({em, em * 2}, body, colors().text, false, wrap);
  return std::floor(height);
}

}  // namespace

FramePainter frame_painter(const Recording& recording, PictureSize size, const Bounds& region,
                           std::span<const Shot> shots) {
  return [&recording, region, shots, sheet = std::make_shared<Sheet>(size)](Tick tick) {
    const Header& header = recording.header();
    const Frame frame = recording.frame(tick, Detail::contacts);
    const double seconds = (frame.time_ms - recording.time_ms(recording.ticks().first)) / 1000;
    return sheet->png([&] {
      const double top =
          paint_caption(*sheet,
                        fmt::format("Tick {}, {:.3f} s{}", tick, seconds,
                                    frame.lost ? ": lost to damage; this is the last frame before it" : ""),
                        colors().text, "");
      Canvas canvas = sheet->canvas(camera_on(region, sheet->size() - Vec2d{0, top}, header, 0.92), {0, top});
      paint_backdrop(canvas, true);
      paint_frame(canvas, frame, {});
      paint_tracers(canvas, frame, shots, header.tick_hz);
      paint_scale_bar(canvas, header);
    });
  };
}

std::string frame_picture(const Recording& recording, Tick tick, PictureSize size,
                          std::optional<BodyId> body) {
  const Frame frame = recording.frame(tick);
  Bounds region = body ? assembly_bounds(frame, *body) : overview_bounds(frame);
  if (body && !region.empty()) region.add(region.center(), length(region.size()) * 0.6F);
  return frame_painter(recording, size, region, {})(tick);
}

std::string shot_picture(const Recording& recording, const Shot& shot, const std::optional<Policy>& policy,
                         PictureSize size) {
  const Header& header = recording.header();
  const ShotFocus focus(recording, shot, policy);
  Sheet sheet(size);
  return sheet.png([&] {
    const double top =
        paint_caption(sheet, focus.title(), color_of(focus.verdict.outcome), focus.verdict.explanation);
    // The whole shot on the left, and its impact close up on the right.
    const Vec2d half{std::floor(sheet.size().x / 2), sheet.size().y - top};
    for (const bool close : {false, true}) {
      const Vec2d pane{close ? sheet.size().x - half.x : half.x, half.y};
      Canvas canvas = sheet.canvas(
          camera_on(close ? focus.impact_bounds() : focus.whole_bounds(), pane, header, close ? 0.55 : 0.8),
          {close ? half.x : 0, top});
      paint_backdrop(canvas, true);
      paint_shot(canvas, focus, header, {});
      paint_scale_bar(canvas, header);
      if (!close) continue;
      paint_legend(canvas, shot_legend(focus, {}));
      canvas.screen_line({}, {0, pane.y}, {colors().border, 0, 3});
    }
  });
}

}  // namespace tickscope::ui
