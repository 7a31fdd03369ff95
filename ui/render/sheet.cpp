#include "ui/render/sheet.h"

#include "ui/render/imgui_version.h"
#include "ui/render/theme.h"

namespace tickscope::ui {

Sheet::Sheet(PictureSize size)
    : size_(size),
      fonts_(atlas_, std::clamp(static_cast<float>(std::min(size.width, size.height)) / 900, 1.0F, 3.0F)) {
  shared_.ClipRectFullscreen = {0, 0, static_cast<float>(size.width), static_cast<float>(size.height)};
  shared_.InitialFlags =
      ImDrawListFlags_AntiAliasedLines | ImDrawListFlags_AntiAliasedFill | ImDrawListFlags_AllowVtxOffset;
  shared_.SetCircleTessellationMaxError(0.3F);
  build_atlas();
}

Sheet::~Sheet() { compat::release_atlas(atlas_); }

std::string Sheet::png(const std::function<void()>& paint) {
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

void Sheet::build_atlas() {
  unsigned char* coverage = nullptr;
  atlas_.GetTexDataAsAlpha8(&coverage, &texture_.width, &texture_.height);
  texture_.coverage = coverage;
  shared_.TexUvWhitePixel = atlas_.TexUvWhitePixel;
}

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

}  // namespace tickscope::ui
