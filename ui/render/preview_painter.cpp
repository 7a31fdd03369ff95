#include "ui/render/preview_painter.h"

#include "ui/render/framing.h"
#include "ui/render/motion_painter.h"
#include "ui/render/shot_painter.h"

namespace tickscope::ui {

void paint_preview(ImDrawList& list, const Fonts& fonts, ImVec2 corner, Vec2d size,
                   const Recording& recording, const std::optional<ShotFocus>& shot,
                   const std::optional<Glitch>& glitch) {
  // A body that is not finite cannot be drawn, so that glitch shows the tick before.
  const Frame frame =
      recording.frame(!glitch ? Tick{} : glitch->tick - (glitch->kind == GlitchKind::non_finite ? 1 : 0));
  Camera camera{.size = size};
  if (shot) {
    camera.fit(shot->impact_bounds(), 0.8);
  } else {
    Bounds bounds = glitch ? glitch_bounds(recording, frame, *glitch) : Bounds{};
    if (glitch && glitch->kind == GlitchKind::out_of_world)
      bounds.add(bounds_of(recording.frame({})).center());
    camera.fit(bounds.empty() ? overview_bounds(frame) : bounds, glitch ? 0.7 : 0.94);
  }
  Canvas canvas(list, fonts, camera, corner);
  canvas.leave_out_labels();
  if (shot) {
    paint_shot(canvas, *shot, recording.header(), {});
    return;
  }
  if (glitch)
    paint_past(canvas, recording, frame, {glitch->bodies[0]}, {.trails = true, .onion_skins = true});
  paint_frame(canvas, frame, {});
  if (glitch) paint_glitch(canvas, frame, *glitch);
}

}  // namespace tickscope::ui
