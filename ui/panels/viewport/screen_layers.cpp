#include "ui/panels/viewport/screen_layers.h"

#include <fmt/core.h>

#include "ui/panels/widgets.h"
#include "ui/render/drawing_painter.h"

namespace tickscope::ui {
namespace {

/// Joins where a screen has the selected body to where it truly is.
void paint_lag(const Workspace& workspace, Canvas& canvas, const Screens::Screen& screen, bool named) {
  const std::optional<BodyId> id = workspace.selection.body();
  const ScreenLag* lag = workspace.screens.lag_on(screen.peer);
  const BodyState* drawn = id ? screen.frame->state_of(*id) : nullptr;
  const BodyState* truth = id ? workspace.shown.picture().frame.state_of(*id) : nullptr;
  if (lag == nullptr || lag->still || drawn == nullptr || truth == nullptr) return;
  canvas.line(widen(drawn->pose.position), widen(truth->pose.position), {colors().shooter_saw, 0, 1.5F});
  canvas.dot(widen(drawn->pose.position), 0.15F, {.fill = colors().shooter_saw});
  const double below = screen.frame->layout->find(*id)->reach * canvas.camera().scale / canvas.em() + 0.9;
  canvas.label(widen(drawn->pose.position), static_cast<float>(-below),
               (named ? screen.peer + ": " : "") + lag_text(*lag, workspace.header()), colors().shooter_saw,
               !named);
}

}  // namespace

void paint_screen_ghosts(const Context& context, Canvas& canvas, std::vector<LegendEntry>& legend) {
  const Workspace& workspace = context.workspace();
  const std::vector<Screens::Screen>& screens = workspace.screens.shown();
  if (screens.empty()) return;
  for (const Screens::Screen& screen : screens) {
    if (!screen.frame) continue;
    paint_ghosts(canvas, *screen.frame, workspace.shown.picture().frame, screen_pen());
    paint_lag(workspace, canvas, screen, screens.size() > 1);
  }
  legend.push_back(
      {screens.size() > 1 ? "Every peer's screen" : shortened_text(screens[0].title, em(24)), screen_pen()});
}

void paint_screen(const Context& context, Canvas& canvas, const Screens::Screen& screen,
                  std::optional<BodyId> hovered) {
  const Workspace& workspace = context.workspace();
  if (!screen.frame) return;
  const Frame& frame = *screen.frame;
  Overlays overlays = context.view.overlays;
  overlays.contacts = false;
  paint_frame(canvas, frame, overlays);
  const MatchPeer* peer = workspace.current().match->find(screen.peer);
  if (const DrawLog* log = workspace.drawings.of(screen.peer); log != nullptr && peer != nullptr)
    paint_drawings(canvas, peer->recording, *log, frame.tick, workspace.hidden_layers);
  const std::optional<BodyId> selected = workspace.selection.body();
  const auto outline = [&](const Frame& world, std::optional<BodyId> id, const Pen& pen) {
    if (const BodyDef* def = id ? world.def_of(*id) : nullptr)
      paint_outline(canvas, *def, world.state_of(*id)->pose, pen);
  };
  if (hovered != selected) outline(frame, hovered, {faded(colors().text, 0.7F), 0, 1.5F});
  outline(workspace.shown.picture().frame, selected, {colors().present, 0, 1.5F});
  outline(frame, selected, {colors().accent, faded(colors().accent, 0.15F), 2.2F});
  paint_lag(workspace, canvas, screen, false);
}

}  // namespace tickscope::ui
