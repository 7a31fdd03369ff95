#include "ui/panels/viewport/screen_layers.h"

#include <fmt/core.h>

#include "engine/analysis/shots/clip.h"
#include "engine/analysis/shots/join.h"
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
  if (lag == nullptr || lag->still || drawn == nullptr || truth == nullptr || !canvas.shows(*id)) return;
  canvas.line(widen(drawn->pose.position), widen(truth->pose.position), {colors().shooter_saw, 0, 1.5F});
  canvas.dot(widen(drawn->pose.position), 0.15F, {.fill = colors().shooter_saw});
  const double below = screen.frame->layout->find(*id)->reach * canvas.camera().scale / canvas.em() + 0.9;
  const auto height_of = [&](const BodyState* state) {
    return canvas.camera().to_screen(widen(state->pose.position)).y;
  };
  const BodyState* lower =
      height_of(truth) > height_of(drawn) && height_of(truth) < height_of(drawn) + em(6) ? truth : drawn;
  canvas.label(widen(lower->pose.position), static_cast<float>(-below),
               (named ? screen.peer + ": " : "") + lag_text(*lag, workspace.header()), colors().shooter_saw,
               !named);
}

/// The rays that this client has just fired, as it aimed them.
void paint_fires(const Workspace& workspace, Canvas& canvas, const Screens::Screen& screen) {
  const Recording& log = workspace.current().match->peer(screen.peer).recording;
  const Recording& server = workspace.current().recording();
  const double now_ms = server.time_ms(workspace.playhead.tick());
  constexpr double shown_ms = 250;
  constexpr double longest_journey_ms = 2000;
  for (const Shot& shot :
       shots_within(workspace.current().notes().shots,
                    {server.tick_at(now_ms - shown_ms), server.tick_at(now_ms + longest_journey_ms)})) {
    if (!shot.join || shot.join->peer != screen.peer || !shot.attack.is_ray()) continue;
    const double age = (log.time_ms(*screen.tick) - log.time_ms(shot.join->peer_ticks.first)) / shown_ms;
    if (!(age >= 0 && age < 1)) continue;
    const Ray ray = client_ray(shot);
    const Moment world(*screen.frame);
    const std::optional<Hit> hit = world.nearest(ray, [](const Target&) { return true; });
    canvas.line(ray.origin, ray.at(hit ? hit->distance : ray.range),
                {faded(colors().shooter_saw, static_cast<float>(1 - age)), 0, 2, true});
  }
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
  const std::set<BodyId>& selected = workspace.selection.bodies();
  const auto outline = [&](const Frame& world, std::optional<BodyId> id, const Pen& pen) {
    if (const BodyDef* def = id && canvas.shows(*id) ? world.def_of(*id) : nullptr)
      paint_outline(canvas, *def, world.state_of(*id)->pose, pen);
  };
  outline(frame, hovered, {faded(colors().text, 0.7F), 0, 1.5F});
  for (const BodyId id : selected) {
    outline(workspace.shown.picture().frame, id, {colors().present, 0, 1.5F});
    outline(frame, id, {colors().accent, faded(colors().accent, 0.15F), 2.2F});
  }
  paint_fires(workspace, canvas, screen);
  paint_lag(workspace, canvas, screen, false);
}

}  // namespace tickscope::ui
