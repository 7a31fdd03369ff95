#include "ui/panels/viewport.h"

#include <fmt/core.h>

#include "ui/model/picking.h"
#include "ui/panels/commands.h"
#include "ui/panels/widgets.h"
#include "ui/render/framing.h"
#include "ui/render/motion_painter.h"

namespace tickscope::ui {
namespace {

/// The selected shot, unless the user is playing and needs to see the game.
const ShotFocus* shown_shot(const Context& context) {
  return context.view.playing_hands ? nullptr : context.session.focus();
}

PlayheadOffset offset_from(const ShotFocus& focus, const Session& session) {
  const Playhead& playhead = session.playhead;
  const double ticks = static_cast<double>(playhead.tick() - focus.shot.tick) +
                       playhead.share() * static_cast<double>(playhead.next() - playhead.tick());
  return {session.time_ms() - focus.verdict.now_ms, ticks};
}

/// Over the world at the playhead. Returns its legend.
std::vector<LegendEntry> paint_shot_here(const Session& session, const ShotFocus& focus, Canvas& canvas,
                                         const ShotLayers& layers) {
  const PlayheadOffset offset = offset_from(focus, session);
  const bool moved = offset.ticks != 0 || session.shows_a_players_view();
  paint_shot(canvas, focus, session.header(), layers, moved ? &session.picture().frame : nullptr);
  std::vector<LegendEntry> legend = shot_legend(focus, layers, offset);
  if (layers.present && session.shows_a_players_view()) legend.back().text += ", on a player's screen";
  return legend;
}

void paint_gauges(const PlayerView& view, Canvas& canvas) {
  for (const PlayerView::Gauge& gauge : view.health) {
    const LayoutBody* body = view.frame.layout->find(gauge.body);
    if (body == nullptr || !is_finite(view.frame.state_of(gauge.body)->pose)) continue;
    const double unit = canvas.em();
    const Vec2d low = canvas.camera().to_screen(widen(view.frame.state_of(gauge.body)->pose.position)) -
                      Vec2d{unit, body->reach * canvas.camera().scale + 0.5 * unit};
    canvas.screen_box(low, low + Vec2d{2 * unit, 0.22 * unit}, {.fill = colors().hovered});
    canvas.screen_box(low, low + Vec2d{2 * unit * gauge.share, 0.22 * unit},
                      {.fill = gauge.share > 0.35F ? colors().good : colors().bad});
  }
}

void paint_highlight(Canvas& canvas, const Frame& frame, std::optional<BodyId> id, const Pen& pen) {
  const LayoutBody* body = id ? frame.layout->find(*id) : nullptr;
  if (body == nullptr) return;
  const Pose& pose = frame.state_of(*id)->pose;
  paint_outline(canvas, *body->def, pose, pen);
  if (body->def->team.name.empty() && !body->def->is_static()) {
    canvas.label(widen(pose.position),
                 static_cast<float>(body->reach * canvas.camera().scale / canvas.em()) + 0.8F,
                 body->def->label(), colors().text);
  }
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

void draw_view_buttons(const Context& context, ImVec2 top_right) {
  const float width = em(6.4F);
  ImGui::SetCursorScreenPos({top_right.x - width, top_right.y + em(0.6F)});
  ImGui::BeginChild("view buttons", {width, ImGui::GetFrameHeight()});
  for (const auto& [id, icon] :
       {std::pair{"frame all", icons::expand}, {"follow body", icons::follow}, {"measure", icons::ruler}}) {
    command_button(context, id, icon);
    ImGui::SameLine(0, em(0.2F));
  }
  ImGui::EndChild();
}

void paint_side_by_side(const Context& context, const ShotFocus& focus, const Camera& camera, ImVec2 corner,
                        const RulerTool& ruler) {
  for (int pane = 0; pane < 3; ++pane) {
    const ShotLayers layers{pane == 0, pane == 1, pane == 2, context.view.layers.history};
    Canvas canvas(*ImGui::GetWindowDrawList(), context.fonts, camera,
                  {corner.x + static_cast<float>(pane * camera.size.x), corner.y});
    paint_backdrop(canvas, context.view.overlays.grid);
    const std::vector<LegendEntry> legend = paint_shot_here(context.session, focus, canvas, layers);
    ruler.paint(canvas, context.session.header());
    const LegendEntry& title = layers.present ? legend.back() : legend.front();
    canvas.screen_box({}, {camera.size.x, em(1.8F)}, {.fill = colors().surface});
    canvas.screen_text({em(0.6F), em(0.4F)}, title.text, title.pen.line | IM_COL32_A_MASK, true);
    pane == 0 ? paint_scale_bar(canvas, context.session.header())
              : canvas.screen_line({}, {0, camera.size.y}, {colors().border, 0, 3});
  }
}

}  // namespace

void Viewport::apply_framing(const Context& context) {
  Session& session = context.session;
  const ShotFocus* focus = session.focus();
  if (focus != nullptr && framed_ != Framing::everything) {
    const bool close = framed_ == Framing::impact;
    camera_.fit(close ? focus->impact_bounds() : focus->whole_bounds(), close ? 0.5 : 0.72);
  } else if (const auto body = session.selected_body(); body && framed_ == Framing::selection) {
    const Bounds bounds = session.glitch()
                              ? glitch_bounds(session.take().recording(), session.frame(), *session.glitch())
                              : assembly_bounds(session.frame(), *body);
    camera_.fit(bounds.empty() ? overview_bounds(session.frame()) : bounds, 0.4);
  } else {
    camera_.fit(overview_bounds(session.frame()), 0.94);
  }
}

void Viewport::handle_mouse(const Context& context, Vec2d mouse) {
  Session& session = context.session;
  const ImGuiIO& io = ImGui::GetIO();
  const Camera before = camera_;
  if (ImGui::IsItemHovered() && io.MouseWheel != 0) camera_.zoom(mouse, std::pow(1.2, io.MouseWheel));
  if (ImGui::IsItemActive() && (io.MouseDown[1] || io.MouseDown[2])) camera_.pan(from_imgui(io.MouseDelta));
  if (before.center != camera_.center || before.scale != camera_.scale) framed_ = Framing::none;

  if (before.center != camera_.center && before.scale == camera_.scale) context.view.follow_body = false;
  const auto followed =
      context.view.follow_body && shown_shot(context) == nullptr ? session.selected_body() : std::nullopt;
  if (const BodyState* state = followed ? session.picture().frame.state_of(*followed) : nullptr;
      state != nullptr && is_finite(state->pose))
    camera_.center = widen(state->pose.position);

  const Vec2d point = camera_.to_world(mouse);
  const bool measuring = context.view.measuring && !context.view.playing_hands;
  measuring ? ruler_.update(point) : ruler_.clear();
  context.view.measured = ruler_.measured();
  const bool picks =
      ImGui::IsItemHovered() && !context.view.playing_hands && !measuring && shown_shot(context) == nullptr;
  hovered_ = picks ? pick(session.picture().frame, point, em(0.3F) / camera_.scale) : std::nullopt;
  if (session.at_tip() && !measuring) hands_.update(context, point, hovered_);
  const bool spawning =
      session.at_tip() && (context.view.tool == Tool::box || context.view.tool == Tool::ball);
  if (picks && !spawning && ImGui::IsItemClicked()) session.select_body(hovered_);
}

std::vector<LegendEntry> Viewport::paint_world(const Context& context, Canvas& canvas) {
  Session& session = context.session;
  const Frame& frame = session.picture().frame;
  std::vector<LegendEntry> legend;
  if (const Ghost* ghost = session.ghost();
      ghost != nullptr && ghost->take()->ready() && !context.view.playing_hands) {
    const Recording& other = ghost->take()->recording();
    const Playhead& playhead = session.playhead;
    legend.push_back({ghost->take()->name.substr(0, 60), {colors().ghost, 0, 1.5F}});
    if (other.ticks().contains(playhead.tick())) {
      paint_ghosts(canvas,
                   blend(other.frame(playhead.tick()), other.frame(playhead.next()), playhead.share()), frame,
                   legend.back().pen);
    }
  }
  if (session.shows_a_players_view() && !session.at_tip()) {
    legend.push_back({"Where the server had them", {faded(colors().text, 0.6F), 0, 1, true}});
    paint_ghosts(canvas, session.frame(), frame, legend.back().pen);
  }
  Overlays overlays = context.view.overlays;
  const bool contacts = std::exchange(overlays.contacts, false) && !session.shows_a_players_view() &&
                        context.view.shows_contacts;

  // A glitch is about motion, so its body always shows where it came from.
  if (session.glitch()) overlays.trails = true;
  paint_past(canvas, session.take().recording(), frame, session.selected_body(), overlays);
  const std::array<bool, 3> kinds = paint_frame(canvas, frame, overlays, &looks_);
  if (overlays.legend && !session.running_live()) {
    const std::vector<LegendEntry> usual = legend_of(frame, kinds, overlays, contacts);
    legend.insert(legend.begin(), usual.begin(), usual.end());
  }
  paint_extents(canvas, frame, overlays);
  for (const Watch& watch : session.watches) {
    if (watch.kind == Watch::Kind::enter)
      paint_box(canvas, watch.region, {colors().accent, faded(colors().accent, 0.07F), 1, true});
  }
  constexpr std::size_t most_glitches = 200;
  for (const Glitch* glitch : session.take().glitches_in({frame.tick, frame.tick}, most_glitches))
    paint_glitch(canvas, frame, *glitch);
  if (contacts) paint_contacts(canvas, session.frame().contacts);
  paint_tracers(canvas, frame,
                session.at_tip() ? session.live()->recent_shots() : session.take().notes().shots,
                session.header().tick_hz);
  paint_gauges(session.picture(), canvas);
  if (hovered_ != session.selected_body())
    paint_highlight(canvas, frame, hovered_, {faded(colors().text, 0.7F), 0, 1.5F});
  paint_highlight(canvas, frame, session.selected_body(),
                  {colors().accent, faded(colors().accent, 0.15F), 2.2F});
  if (session.at_tip()) hands_.paint(context, canvas);
  return legend;
}

double Viewport::paint_banner(const Context& context, Canvas& canvas) const {
  Session& session = context.session;
  std::string banner = session.picture().status;
  std::string hint;
  if (context.view.playing_hands) {
    hint = "WASD moves, the mouse aims and fires, Shift crouches. Esc pauses.";
  } else if (context.view.measuring) {
    hint = "Drag to measure. R or Esc puts the ruler away.";
  } else if (const auto id = session.selected_body(); id && session.frame().def_of(*id) == nullptr) {
    hint = fmt::format("Body {} is selected, and does not exist at this tick.", *id);
  } else if (session.focus() != nullptr) {
    if (!session.within_shot()) hint = "A shot is selected. 3 goes back to it, and Esc deselects it.";
  } else if (session.at_tip()) {
    hint = session.running_live() ? Hands::hint(context)
                                  : "Paused. Space plays on; step or scrub back to look at what happened.";
  } else if (session.live() != nullptr || (session.take().growing && !session.tailing())) {
    hint = "Looking back. End returns to the present.";
  }
  if (session.frame().lost) banner = "This tick is lost to damage in the file. The last good frame is shown.";
  const Vec2d size = camera_.size;
  const auto centred = [&](const std::string& words, double y, ImU32 color, bool bold) {
    const auto wrap = static_cast<float>(std::max<double>(size.x - em(2), em(4)));
    const Vec2d extent = canvas.text_size(words, bold, wrap);
    const Vec2d at{(size.x - extent.x) / 2, y < 0 ? size.y + y - extent.y : y};
    canvas.screen_box(at - Vec2d{em(0.5F), em(0.2F)}, at + extent + Vec2d{em(0.5F), em(0.2F)},
                      {.fill = faded(colors().surface, 0.9F)}, 0.3F);
    canvas.screen_text(at, words, color, bold, wrap);
    return size.y - at.y;
  };
  if (!banner.empty()) centred(banner, em(0.7F), session.frame().lost ? colors().bad : colors().text, true);
  return hint.empty() ? 0 : centred(hint, -em(2), colors().muted, false);
}

void Viewport::draw(const Context& context) {
  Session& session = context.session;
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const ImVec2 size{std::max(ImGui::GetContentRegionAvail().x, 3.0F),
                    std::max(ImGui::GetContentRegionAvail().y, 3.0F)};
  const bool split = context.view.side_by_side && shown_shot(context) != nullptr;
  const Vec2d pane{split ? std::ceil(size.x / 3) : size.x, size.y};
  camera_.y_down = session.header().y_down;
  bool reframe = std::exchange(camera_.size, pane) != pane && framed_ != Framing::none;
  // A recording that is still being simulated has nothing to frame until its first bodies arrive.
  if (context.view.framing != Framing::none &&
      (!session.frame().states.empty() || !session.take().filling())) {
    const Framing wanted = std::exchange(context.view.framing, Framing::none);
    // Going from shot to shot keeps the close view.
    const bool stay_close = framed_ == Framing::impact && wanted == Framing::selection &&
                            !context.keys.has("F") && session.focus() != nullptr;
    framed_ = stay_close ? Framing::impact : wanted;
    reframe = true;
  }
  if (reframe) apply_framing(context);
  context.view.shows_contacts = camera_.scale * session.header().units_per_meter > 0.7 * em();
  context.view.seen = {};
  context.view.legend.clear();
  for (const Vec2d pixel : {Vec2d{}, pane}) context.view.seen.add(narrow(camera_.to_world(pixel)));

  ImGui::InvisibleButton("world", size,
                         ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                             ImGuiButtonFlags_MouseButtonMiddle);
  context.mark("viewport");
  const Vec2d mouse =
      ImGui::IsMousePosValid() ? from_imgui(ImGui::GetIO().MousePos) - from_imgui(corner) : pane / 2.0;
  handle_mouse(context, {split ? std::fmod(mouse.x, pane.x) : mouse.x, mouse.y});

  const ShotFocus* focus = shown_shot(context);
  if (split && focus != nullptr) {
    paint_side_by_side(context, *focus, camera_, corner, ruler_);
    return;
  }
  {
    Canvas canvas(*ImGui::GetWindowDrawList(), context.fonts, camera_, corner);
    paint_backdrop(canvas, context.view.overlays.grid);
    const std::vector<LegendEntry> legend =
        focus != nullptr ? paint_shot_here(session, *focus, canvas, context.view.layers)
                         : paint_world(context, canvas);
    paint_legend(canvas, legend, paint_banner(context, canvas));
    std::ranges::transform(legend, std::back_inserter(context.view.legend), &LegendEntry::text);
    paint_scale_bar(canvas, session.header());
    ruler_.paint(canvas, session.header());
  }
  if (!context.view.playing_hands) draw_view_buttons(context, {corner.x + size.x, corner.y});
  Hands::draw_toolbar(context, corner);
}

}  // namespace tickscope::ui
