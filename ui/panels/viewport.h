// The view of the world: its camera, picking, and what is drawn over the frame.
#pragma once

#include "ui/panels/hands.h"
#include "ui/panels/ruler_tool.h"

namespace tickscope::ui {

class Viewport {
 public:
  void draw(const Context& context);

 private:
  void apply_framing(const Context& context);
  void handle_mouse(const Context& context, Vec2d mouse);
  /// Returns its legend.
  std::vector<LegendEntry> paint_world(const Context& context, Canvas& canvas);
  /// Returns how far up from the bottom its hint reaches.
  double paint_banner(const Context& context, Canvas& canvas) const;

  Camera camera_;
  /// What the camera was last asked to show. It is applied again when the view changes size, until the user
  /// moves it.
  Framing framed_ = Framing::none;
  std::optional<BodyId> hovered_;
  BodyLooks looks_;
  Hands hands_;
  RulerTool ruler_;
};

}  // namespace tickscope::ui
