// What a picture is drawn on: fonts and a draw list, with no ImGui context.
#pragma once

#include <imgui.h>
#include <imgui_internal.h>

#include "ui/render/canvas.h"
#include "ui/render/picture.h"
#include "ui/render/raster.h"

namespace tickscope::ui {

class Sheet {
 public:
  explicit Sheet(PictureSize size);
  Sheet(const Sheet&) = delete;
  Sheet& operator=(const Sheet&) = delete;
  ~Sheet();

  Vec2d size() const { return {static_cast<double>(size_.width), static_cast<double>(size_.height)}; }
  Canvas canvas(const Camera& camera, Vec2d corner = {}) {
    return {list_, fonts_, camera, {static_cast<float>(corner.x), static_cast<float>(corner.y)}};
  }
  /// It calls `paint` again if that used letters that the fonts did not yet have.
  std::string png(const std::function<void()>& paint);

 private:
  void build_atlas();

  PictureSize size_;
  ImFontAtlas atlas_;
  Fonts fonts_;
  Texture texture_;
  ImDrawListSharedData shared_;
  ImDrawList list_{&shared_};
};

Camera camera_on(const Bounds& bounds, Vec2d size, const Header& header, double fill);
/// Returns the height that it took.
double paint_caption(Sheet& sheet, const std::string& title, ImU32 color, const std::string& body);

}  // namespace tickscope::ui
