#include "ui/panels/viewport/world_layers.h"

#include <fmt/core.h>

#include "engine/analysis/shots/findings.h"
#include "ui/panels/findings/finding_view.h"
#include "ui/panels/widgets.h"
#include "ui/render/drawing_painter.h"
#include "ui/render/motion_painter.h"
#include "ui/render/tracer_painter.h"

namespace tickscope::ui {
namespace {

void paint_gauges(const PlayerView& view, Canvas& canvas) {
  for (const PlayerView::Gauge& gauge : view.health) {
    const LayoutBody* body = view.frame.layout->find(gauge.body);
    if (body == nullptr || !canvas.shows(gauge.body) || !is_finite(view.frame.state_of(gauge.body)->pose))
      continue;
    const double unit = canvas.em();
    const Vec2d low = canvas.camera().to_screen(widen(view.frame.state_of(gauge.body)->pose.position)) -
                      Vec2d{unit, body->reach * canvas.camera().scale + 0.5 * unit};
    canvas.screen_box(low, low + Vec2d{2 * unit, 0.22 * unit}, {.fill = colors().hovered});
    canvas.screen_box(low, low + Vec2d{2 * unit * gauge.share, 0.22 * unit},
                      {.fill = gauge.share > 0.35F ? colors().good : colors().bad});
  }
}

void paint_highlight(const Workspace& workspace, Canvas& canvas, BodyId id, const Pen& pen, bool named) {
  const Frame& frame = workspace.shown.picture().frame;
  const LayoutBody* body = frame.layout->find(id);
  if (body == nullptr || !canvas.shows(id) || !canvas.sees(frame.state_of(id)->pose.position, body->reach))
    return;
  const Pose& pose = frame.state_of(id)->pose;
  paint_outline(canvas, *body->def, pose, pen);
  if (named && body->def->team.name.empty() && !body->def->is_static())
    canvas.label(widen(pose.position),
                 static_cast<float>(body->reach * canvas.camera().scale / canvas.em()) + 0.8F,
                 workspace.names.of(id), colors().text);
}

void paint_link(const Workspace& workspace, Canvas& canvas, const Link& link, ImU32 color) {
  if (const auto* joint = std::get_if<JointId>(&link))
    return paint_joint_highlight(canvas, workspace.shown.picture().frame, *joint, color);
  for (const Contact& contact : workspace.shown.frame().contacts) {
    if (BodyPair::of(contact) != std::get<BodyPair>(link)) continue;
    const Vec2d point = widen(contact.point);
    canvas.dot(point, 0.42F, {color, faded(color, 0.25F), 2.2F});
    canvas.arrow(point, point + widen(contact.normal) * (2 * canvas.em() / canvas.camera().scale),
                 {color, 0, 1.5F});
  }
}

void paint_selection(const Workspace& workspace, Canvas& canvas, const WorldPicker& hovered) {
  const Selection& selection = workspace.selection;
  const ImU32 pointed_at = faded(colors().text, 0.7F);
  if (hovered.link()) {
    paint_link(workspace, canvas, *hovered.link(), pointed_at);
  } else if (hovered.body() && hovered.body() != selection.body()) {
    paint_highlight(workspace, canvas, *hovered.body(), {pointed_at, 0, 1.5F}, true);
  }
  for (const BodyId id : selection.bodies())
    paint_highlight(workspace, canvas, id, {colors().accent, faded(colors().accent, 0.15F), 2.2F},
                    selection.bodies().size() == 1);
  if (!selection.link()) return;
  for (const BodyId id : selection.bodies_involved(workspace.shown.frame()))
    paint_highlight(workspace, canvas, id, {colors().accent}, false);
  paint_link(workspace, canvas, *selection.link(), colors().accent);
}

/// On a player's own screen they are as that player had them, and otherwise as the server judged them.
void paint_recent_shots(const Workspace& workspace, Canvas& canvas) {
  const std::vector<Shot>& logged = workspace.current().notes().shots;
  const FindingList& judged = *workspace.current().index.decided().findings;
  std::function<TracerEnd(const Shot&)> end_of = [&](const Shot& shot) {
    return TracerEnd::of(verdict_of(judged[&shot - logged.data()]));
  };
  if (workspace.live.at_tip() || judged.size() != logged.size()) end_of = TracerEnd::as_logged;
  if (workspace.shown.is_a_players_view()) end_of = nullptr;
  paint_tracers(canvas, workspace.shown.picture().frame,
                workspace.live.at_tip() ? workspace.document.live_play()->recent_shots() : logged,
                workspace.header().tick_hz, end_of);
}

std::vector<LegendEntry> legend_of(const Frame& frame, std::array<bool, 3> kinds, const Overlays& overlays,
                                   bool contacts) {
  const auto body = [](ImU32 color) { return Pen{color, faded(color, 0.35F)}; };
  std::vector<LegendEntry> legend;
  for (const auto& [kind, name] : {std::pair{BodyKind::fixed, "Static"},
                                   {BodyKind::kinematic, "Kinematic"},
                                   {BodyKind::dynamic, "Dynamic"}}) {
    if (kinds[raw(kind)]) legend.push_back({name, body(color_of(BodyDef{.kind = kind}))});
  }
  if (overlays.sleep) legend.push_back({"Asleep", body(colors().asleep)});
  if (overlays.joints && !frame.layout->joints.empty())
    legend.push_back({"Joint", {colors().joint, 0, 1.3F}});
  if (contacts) legend.push_back({"Contact", {colors().contact, 0, 1.3F}});
  if (overlays.velocities) legend.push_back({"Velocity", {colors().velocity, 0, 1.3F}});
  return legend;
}

/// Outlines the recording that is compared with. Returns its entry for the legend.
LegendEntry paint_compared(Canvas& canvas, const Frame& frame, const Recording& own,
                           const OpenRecording& compared, const Playhead& playhead) {
  const Recording& other = compared.recording();
  const Pen pen{colors().compared, 0, 1.5F};
  if (const auto ghost = Pairing(own, other).frame_of_b(playhead.tick(), playhead.next(), playhead.share())) {
    for (std::size_t i = 0; i < ghost->states.size(); ++i) {
      const LayoutBody& body = ghost->bodies()[i];
      const Pose& pose = ghost->states[i].pose;
      const std::optional<BodyId> id = translate(body.id, other.ids(), own.ids());
      const BodyState* twin = id ? frame.state_of(*id) : nullptr;
      if ((twin == nullptr || twin->pose != pose) && canvas.sees(pose.position, body.reach) &&
          canvas.shows(id.value_or(body.id)))
        paint_outline(canvas, *body.def, pose, pen);
    }
  }
  return {compared.name.substr(0, 60), pen};
}

void paint_findings(Canvas& canvas, const Frame& frame, const OpenRecording& recording) {
  constexpr std::size_t most_of_a_kind = 200;
  for (const FindingView& view : finding_views()) {
    const FindingsRef findings = recording.source_of(*view.kind).findings();
    if (view.viewport.paint == nullptr || !findings) continue;
    for (const std::size_t index : findings->under_way({frame.tick, frame.tick}, most_of_a_kind))
      view.viewport.paint(canvas, frame, (*findings)[index]);
  }
}

}  // namespace

std::vector<LegendEntry> paint_world(const Context& context, Canvas& canvas, BodyLooks& looks,
                                     const WorldPicker& hovered, bool close_enough_for_contacts) {
  Workspace& workspace = context.workspace();
  const Frame& frame = workspace.shown.picture().frame;
  std::vector<LegendEntry> legend;
  if (const RecordingRef& other = workspace.comparer.other();
      other && other->frames.ready() && !context.input_goes_to_game())
    legend.push_back(
        paint_compared(canvas, frame, workspace.current().recording(), *other, workspace.playhead));
  if (workspace.shown.is_a_players_view() && !workspace.live.at_tip()) {
    legend.push_back({workspace.game.rolls_back ? "Where they truly were" : "Where the server had them",
                      {faded(colors().text, 0.6F), 0, 1, true}});
    paint_ghosts(canvas, workspace.shown.frame(), frame, legend.back().pen);
  }
  Overlays overlays = context.view.overlays;
  const bool contacts = std::exchange(overlays.contacts, false) && !workspace.shown.is_a_players_view() &&
                        close_enough_for_contacts;

  if (const FindingView* selected = view_of_selected(context);
      selected != nullptr && selected->viewport.trails)
    overlays.trails = true;
  paint_past(canvas, workspace.current().recording(), frame, workspace.selection.bodies(), overlays);
  const std::array<bool, 3> kinds = paint_frame(canvas, frame, overlays, &looks);
  if (overlays.legend && !workspace.live.running()) {
    const std::vector<LegendEntry> usual = legend_of(frame, kinds, overlays, contacts);
    legend.insert(legend.begin(), usual.begin(), usual.end());
  }
  paint_extents(canvas, frame, overlays, workspace.header());
  if (!workspace.shown.is_a_players_view()) {
    paint_drawings(canvas, workspace.current().recording(), workspace.current().notes().game.drawings,
                   frame.tick, workspace.hidden_layers);
  }
  for (const Watch& watch : workspace.watches.all) {
    if (watch.kind == Watch::Kind::enter)
      paint_box(canvas, watch.region, {colors().accent, faded(colors().accent, 0.07F), 1, true});
  }
  paint_findings(canvas, frame, workspace.current());
  if (contacts) paint_contacts(canvas, workspace.shown.frame().contacts);

  paint_recent_shots(workspace, canvas);
  paint_gauges(workspace.shown.picture(), canvas);
  paint_selection(workspace, canvas, hovered);
  paint_last_seen(canvas, workspace.shown.last_seen());
  return legend;
}

double paint_banner(const Context& context, Canvas& canvas, const std::string& tool_hint) {
  Workspace& workspace = context.workspace();
  std::string banner = workspace.shown.picture().status;
  std::string hint;
  if (context.input_goes_to_game() && workspace.game.rolls_back) {
    hint = "WASD moves, and the mouse button boosts. Esc pauses.";
  } else if (context.input_goes_to_game()) {
    hint = fmt::format("WASD moves, the mouse aims and fires, Shift crouches{}. Esc pauses.",
                       workspace.document.live_play()->weapon() ? ", Q and E change weapon" : "");
  } else if (workspace.shown.shows_edits()) {
    hint = "The world is shown with this tick's edits. Step or play to see what they do.";
  } else if (context.view.modes.measuring) {
    hint = "Drag to measure. R or Esc puts the ruler away.";
  } else if (const auto id = workspace.selection.body();
             id && workspace.shown.frame().def_of(*id) == nullptr) {
    hint = capitalised(workspace.names.of(*id)) + " is selected, and does not exist at this tick.";
  } else if (const FindingView* selected = view_of_selected(context);
             selected != nullptr && selected->viewport.paint_alone != nullptr) {
    if (!workspace.selection.spans(workspace.playhead.tick())) hint = selected->viewport.hint_when_away;
  } else if (workspace.live.at_tip()) {
    hint = workspace.live.running() ? tool_hint
                                    : "Paused. Space plays on; step or scrub back to look at what happened.";
  } else if (workspace.document.live_play() != nullptr ||
             (workspace.current().frames.growing && !workspace.playback.tailing())) {
    hint = "Looking back. End returns to the present.";
  }
  if (const BodyMask& mask = workspace.visibility.mask; hint.empty() && !mask.empty())
    hint = mask.isolated.empty() ? "Some bodies are hidden. Ctrl+Shift+H shows all."
                                 : "Only the isolated bodies are shown. Ctrl+Shift+H shows all.";
  if (workspace.shown.frame().lost) banner = "Lost tick: the last good frame is shown.";
  const Vec2d size = canvas.camera().size;
  const auto centred = [&](const std::string& words, double y, ImU32 color, bool bold) {
    const auto wrap = static_cast<float>(std::max<double>(
        size.x - em(y < 0 || context.input_goes_to_game() ? 2 : 19), em(4)));  // The buttons are at the top.
    const Vec2d extent = canvas.text_size(words, bold, wrap);
    const Vec2d at{(size.x - extent.x) / 2, y < 0 ? size.y + y - extent.y : y};
    canvas.screen_box(at - Vec2d{em(0.5F), em(0.2F)}, at + extent + Vec2d{em(0.5F), em(0.2F)},
                      {.fill = faded(colors().surface, 0.9F)}, 0.3F);
    canvas.screen_text(at, words, color, bold, wrap);
    return size.y - at.y;
  };
  if (!banner.empty())
    centred(banner, em(0.7F), workspace.shown.frame().lost ? colors().bad : colors().text, true);
  return hint.empty() ? 0 : centred(hint, -em(2), colors().muted, false);
}

}  // namespace tickscope::ui
