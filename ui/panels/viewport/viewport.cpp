#include "ui/panels/viewport/viewport.h"

#include <fmt/core.h>

#include "engine/model/outline.h"
#include "ui/model/changed.h"
#include "ui/panels/menus/user_commands.h"
#include "ui/panels/viewport/pass_layers.h"
#include "ui/panels/viewport/screen_layers.h"
#include "ui/panels/viewport/world_layers.h"
#include "ui/panels/widgets.h"
#include "ui/render/framing.h"
#include "ui/render/match_picture.h"

namespace tickscope::ui {
namespace {

/// Of the selected finding, if that is drawn in place of the world. Someone who is playing needs to see the
/// game.
const FindingView* shown_alone(const Context& context) {
  const FindingView* view = view_of_selected(context);
  return view != nullptr && view->viewport.paint_alone != nullptr && !context.input_goes_to_game() ? view
                                                                                                   : nullptr;
}

/// The screen in each pane, with null for the default peer's world. There are none unless screens take panes.
std::vector<const Screens::Screen*> screen_panes(const Screens& screens) {
  std::vector<const Screens::Screen*> panes;
  if (screens.shown().empty() || screens.mode < Screens::Mode::side_by_side) return panes;
  if (screens.mode == Screens::Mode::side_by_side) panes.push_back(nullptr);
  for (const Screens::Screen& screen : screens.shown()) panes.push_back(&screen);
  return panes;
}

Bounds selection_bounds(const Frame& frame, const Selection& selection) {
  if (selection.body()) return assembly_bounds(frame, *selection.body());
  Bounds bounds;
  for (const BodyId id : selection.bodies_involved(frame)) {
    // The ground that a joint or a contact has at one end would dwarf it.
    const BodyDef* body = frame.def_of(id);
    if (body != nullptr && !(selection.link() && body->is_static()))
      add_to_bounds(bounds, body->shapes, frame.state_of(id)->pose);
  }
  return bounds;
}

void draw_view_buttons(const Context& context, ImVec2 top_right) {
  std::vector<std::pair<const char*, const char*>> buttons{
      {"frame all", icons::expand}, {"follow body", icons::follow}, {"measure", icons::ruler}};
  if (!context.workspace().visibility.mask.empty())
    buttons.insert(buttons.begin(), {"show all", icons::hidden});
  const float width = em(2.1F * static_cast<float>(buttons.size()) + 0.1F);
  ImGui::SetCursorScreenPos({top_right.x - width, top_right.y + em(0.6F)});
  ImGui::BeginChild("view buttons", {width, ImGui::GetFrameHeight()});
  for (const auto& [id, icon] : buttons) {
    command_button(context, id, icon, icon == icons::hidden);
    ImGui::SameLine(0, em(0.2F));
  }
  ImGui::EndChild();
}

/// One that does not fit is whole in a tooltip.
void show_pane_title(Canvas& canvas, ImVec2 corner, const std::string& title, ImU32 color) {
  const auto width = static_cast<float>(canvas.camera().size.x);
  const std::string shown = shortened_text(title, (width - em()) / 1.05F);  // Bold letters are wider.
  paint_pane_title(canvas, shown, color);
  if (shown != title && ImGui::IsMouseHoveringRect(corner, {corner.x + width, corner.y + em(1.8F)}))
    tooltip(title);
}

}  // namespace

ImVec2 Viewport::Panes::corner_of(std::size_t pane, ImVec2 origin) const {
  const std::size_t row = pane / columns;
  return {origin.x + static_cast<float>(static_cast<double>(pane % columns) * size.x),
          origin.y + static_cast<float>(static_cast<double>(row) * size.y)};
}

Viewport::Panes Viewport::panes_for(const Context& context, Vec2d size) {
  Panes panes{.size = size};
  const FindingView* alone = shown_alone(context);
  if (context.workspace().passes.viewed() != nullptr) return panes;
  if (context.view.side_by_side && alone != nullptr && alone->viewport.panes > 1) {
    panes.of_finding = alone;
    // Columns that are too narrow for their titles become rows.
    (size.x / alone->viewport.panes >= em(17) ? panes.columns : panes.rows) = alone->viewport.panes;
  } else if (panes.screens = screen_panes(context.workspace().screens); !panes.screens.empty()) {
    panes.columns = columns_for(panes.screens.size(), size);
    panes.rows = (panes.screens.size() + panes.columns - 1) / panes.columns;
  }
  panes.size = {std::ceil(size.x / static_cast<double>(panes.columns)),
                std::ceil(size.y / static_cast<double>(panes.rows))};
  return panes;
}

std::optional<PanelState> Viewport::camera_state() const {
  if (restored_ || to_frame_ != Framing::none) return restored_;
  return PanelState{camera_.center, camera_.scale / em_};
}

Camera Viewport::camera_of(std::size_t pane) const {
  Camera camera = camera_;
  if (pane < pane_offsets_.size()) camera.center += pane_offsets_[pane];
  return camera;
}

Bounds Viewport::seen() const {
  Bounds bounds;
  for (const Vec2d pixel : {Vec2d{}, camera_.size}) bounds.add(narrow(camera_.to_world(pixel)));
  return bounds;
}

void Viewport::update_framing(const Context& context, const Panes& panes) {
  const Workspace& workspace = context.workspace();
  const Vec2d size = panes.size;
  const double covered = panes.of_finding != nullptr || !panes.screens.empty() ? em(1.8F) : 0;  // By a title.
  em_ = em();
  if (const auto state = std::exchange(restored_, std::nullopt)) {
    camera_.center = state->center;
    camera_.scale = std::clamp(state->ems_a_unit * em_, 1e-6, 1e6);
  }
  if (changed(was_split_, panes.of_finding != nullptr)) {
    pane_offsets_.clear();
    if (was_split_ && to_frame_ == Framing::none) to_frame_ = Framing::selection;
  }
  camera_.y_down = workspace.header().y_down;
  // A change of size frames the same thing again, and must not turn to what has been selected since.
  const Selection& selection = workspace.selection;
  const bool of_finding = selection.finding() != nullptr;
  if (changed(selected_, std::pair(of_finding, of_finding ? std::nullopt : selection.body())) &&
      (framed_ == Framing::selection || framed_ == Framing::impact))
    framed_ = Framing::none;
  bool reframe = std::exchange(camera_.size, size) != size && framed_ != Framing::none;
  // A recording that is still being simulated has nothing to frame until its first bodies arrive.
  if (to_frame_ != Framing::none &&
      (body_count(*workspace.shown.frame().layout) > 0 || !workspace.current().frames.filling())) {
    const Framing wanted = std::exchange(to_frame_, Framing::none);
    // Going from shot to shot keeps the close view.
    const bool stay_close = framed_ == Framing::impact && wanted == Framing::selection &&
                            !context.keys.has("F") && workspace.selection.detail() != nullptr;
    framed_ = stay_close ? Framing::impact : wanted;
    reframe = true;
  }
  if (reframe) {
    camera_.size.y = std::max(size.y - covered, 1.0);
    apply_framing(context, panes);
    camera_.size = size;
    camera_.pan({0, covered / 2});
  }
  shows_contacts_ = camera_.scale * workspace.header().units_per_meter > 0.7 * em();
}

/// All have one scale, so that sizes can be compared.
void Viewport::frame_each_pane(const Context& context, const FindingView& view) {
  std::vector<Camera> fits(view.viewport.panes, camera_);
  for (int pane = 0; pane < view.viewport.panes; ++pane)
    fits[pane].fit(view.viewport.pane_bounds(context, pane), 0.62);
  camera_.center = fits[0].center;
  camera_.scale = std::ranges::min(fits, {}, &Camera::scale).scale;
  for (const Camera& fit : fits) pane_offsets_.push_back(fit.center - camera_.center);
}

void Viewport::apply_framing(const Context& context, const Panes& panes) {
  const Workspace& workspace = context.workspace();
  const Selection& selection = workspace.selection;
  const Frame all = with_last_seen(workspace.shown.frame(), workspace.shown.last_seen());
  const FindingView* view = view_of_selected(context);
  pane_offsets_.clear();
  const bool on_selection = framed_ == Framing::selection || framed_ == Framing::impact;
  if (framed_ == Framing::region) return camera_.fit(region_, 0.8);
  if (panes.of_finding != nullptr && on_selection) return frame_each_pane(context, *panes.of_finding);
  // A pane is too small for the whole of a shot.
  const Framing framing =
      on_selection && panes.screens.size() > 1 && view != nullptr && view->viewport.panes > 1
          ? Framing::impact
          : framed_;
  if (const auto fit = view != nullptr && view->viewport.fit != nullptr
                           ? view->viewport.fit(context, *selection.finding(), framing)
                           : std::nullopt)
    return camera_.fit(fit->bounds, fit->fill);
  if (const Bounds bounds = on_selection ? selection_bounds(all, selection) : Bounds{}; !bounds.empty())
    return camera_.fit(bounds, selection.bodies().size() > 1 ? 0.75 : 0.4);
  const BodyMask& mask = workspace.visibility.mask;
  const Frame every = whole(all);
  const Frame shown = part_of(every, [&](std::size_t slot) { return mask.shows(every.bodies()[slot].id); });
  camera_.fit(overview_bounds(shown), mask.isolated.empty() ? 0.94 : 0.7);
}

void Viewport::handle_mouse(const Context& context, const Panes& panes, Vec2d mouse) {
  Workspace& workspace = context.workspace();
  const auto place_of = [](double pixels, double each, std::size_t most) {
    return std::floor(std::clamp(pixels / each, 0.0, static_cast<double>(most - 1)));
  };
  const Vec2d cell{place_of(mouse.x, panes.size.x, panes.columns),
                   place_of(mouse.y, panes.size.y, panes.rows)};
  const auto pane = static_cast<std::size_t>(cell.y) * panes.columns + static_cast<std::size_t>(cell.x);
  mouse = mouse - Vec2d{cell.x * panes.size.x, cell.y * panes.size.y};

  const double scale_before = camera_.scale;
  if (steer_camera(camera_, mouse)) {
    framed_ = Framing::none;
    if (camera_.scale == scale_before) context.view.modes.follow_body = false;
  }
  const bool alone = shown_alone(context) != nullptr;
  const auto followed = context.view.modes.follow_body && !alone ? workspace.selection.body() : std::nullopt;
  if (const BodyState* state = followed ? workspace.shown.picture().frame.state_of(*followed) : nullptr;
      state != nullptr && is_finite(state->pose))
    camera_.center = widen(state->pose.position);

  const Vec2d point = camera_of(pane).to_world(mouse);
  const bool measuring = context.view.modes.measuring && !context.input_goes_to_game();
  measuring ? ruler_.update(point) : ruler_.clear();
  if (measuring || context.input_goes_to_game()) {
    picker_.hover(context, {});
    if (!measuring) play_input_.update(context, point, std::nullopt);
    return;
  }
  const Screens::Screen* screen = pane < panes.screens.size() ? panes.screens[pane] : nullptr;
  WorldPicker::Place place{.world = &workspace.shown.picture().frame,
                           .point = point,
                           .slack = em(0.3F) / camera_.scale,
                           .has_links = screen == nullptr && !alone && !workspace.live.running(),
                           .has_contacts = shows_contacts_ && context.view.overlays.contacts &&
                                           !workspace.shown.is_a_players_view(),
                           .under_a_finding = alone && screen == nullptr};
  if (screen != nullptr) place.world = screen->frame ? &*screen->frame : nullptr;
  if (panes.of_finding != nullptr || workspace.passes.viewed() != nullptr) place.world = nullptr;
  picker_.hover(context, place);
  if (workspace.live.at_tip()) play_input_.update(context, point, picker_.body());
  place.may_start_a_box = !play_input_.is_busy();
  if (!workspace.live.at_tip() || !play_input_.spawns() || !ImGui::IsItemClicked())
    picker_.select(context, place);
}

void Viewport::paint_panes(const Context& context, const Panes& panes, ImVec2 corner) const {
  const Header& header = context.workspace().header();
  for (int pane = 0; pane < panes.of_finding->viewport.panes; ++pane) {
    const ImVec2 at = panes.corner_of(pane, corner);
    Canvas canvas(*ImGui::GetWindowDrawList(), context.fonts, camera_of(pane), at);
    canvas.use_mask(context.workspace().visibility.mask);
    canvas.keep_clear({}, {panes.size.x, em(1.8F)});
    paint_backdrop(canvas, context.view.overlays.grid);
    const LegendEntry title = panes.of_finding->viewport.paint_alone(context, canvas, pane).front();
    ruler_.paint(canvas, header);
    show_pane_title(canvas, at, title.text, title.pen.line | IM_COL32_A_MASK);
    if (pane == 0) paint_scale_bar(canvas, header);
    context.landmarks[fmt::format("pane {}", pane)] = {
        at, {at.x + static_cast<float>(panes.size.x), at.y + static_cast<float>(panes.size.y)}};
  }
}

void Viewport::paint_screens(const Context& context, const Panes& layout, ImVec2 corner) {
  const Workspace& workspace = context.workspace();
  const std::vector<const Screens::Screen*>& panes = layout.screens;
  legend_.clear();
  for (std::size_t i = 0; i < layout.columns * layout.rows; ++i) {
    const ImVec2 at = layout.corner_of(i, corner);
    if (i < panes.size() && panes[i] == nullptr) {
      paint_whole(context, at, screen_title(workspace.current().match->main(), workspace.playhead.tick()));
      continue;
    }
    Canvas canvas(*ImGui::GetWindowDrawList(), context.fonts, camera_, at);
    paint_backdrop(canvas, context.view.overlays.grid && i < panes.size());
    if (i >= panes.size()) continue;
    canvas.use_mask(workspace.visibility.mask);
    canvas.keep_clear({}, {layout.size.x, em(1.8F)});
    paint_screen(context, canvas, *panes[i], picker_.body());
    picker_.paint(canvas);
    ruler_.paint(canvas, workspace.header());
    if (i == 0) paint_scale_bar(canvas, workspace.header());
    show_pane_title(canvas, at, panes[i]->title, panes[i]->frame ? colors().shooter_saw : colors().muted);
  }
}

void Viewport::paint_whole(const Context& context, ImVec2 corner, const std::string& title) {
  const Workspace& workspace = context.workspace();
  Canvas canvas(*ImGui::GetWindowDrawList(), context.fonts, camera_, corner);
  canvas.use_mask(workspace.visibility.mask);
  // The legend is known only once the world is painted, so labels avoid the one of the frame before.
  if (!title.empty()) {
    canvas.keep_clear({}, {camera_.size.x, em(1.8F)});
  } else if (!legend_.empty()) {
    const auto [low, high] = legend_box(canvas, legend_, hint_height_);
    canvas.keep_clear(low, high);
  }
  paint_backdrop(canvas, context.view.overlays.grid);
  if (const FindingView* view = shown_alone(context)) {
    legend_ = view->viewport.paint_alone(context, canvas, std::nullopt);
  } else {
    legend_ = paint_world(context, canvas, looks_, picker_, shows_contacts_);
    if (workspace.live.at_tip()) play_input_.paint(context, canvas);
    if (title.empty() || workspace.screens.shown().size() == 1) paint_screen_ghosts(context, canvas, legend_);
  }
  // A pane has room for little else than the world.
  if (title.empty()) {
    hint_height_ = paint_banner(context, canvas, play_input_.hint(context));
    paint_legend(canvas, legend_, hint_height_);
  } else {
    legend_.clear();
    show_pane_title(canvas, corner, title, colors().text);
  }
  picker_.paint(canvas);
  paint_scale_bar(canvas, workspace.header());
  ruler_.paint(canvas, workspace.header());
}

void Viewport::paint_pass(const Context& context, ImVec2 corner, const PassView& pass) {
  Canvas canvas(*ImGui::GetWindowDrawList(), context.fonts, camera_, corner);
  paint_backdrop(canvas, context.view.overlays.grid);
  legend_ = paint_viewed_pass(context, canvas, pass);
  paint_legend(canvas, legend_);
  paint_scale_bar(canvas, context.workspace().header());
  ruler_.paint(canvas, context.workspace().header());
}

void Viewport::draw(const Context& context) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const ImVec2 size{std::max(ImGui::GetContentRegionAvail().x, 3.0F),
                    std::max(ImGui::GetContentRegionAvail().y, 3.0F)};
  const Panes panes = panes_for(context, from_imgui(size));
  update_framing(context, panes);

  ImGui::InvisibleButton("world", size,
                         ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                             ImGuiButtonFlags_MouseButtonMiddle);
  context.mark("viewport");
  handle_mouse(
      context, panes,
      ImGui::IsMousePosValid() ? from_imgui(ImGui::GetIO().MousePos) - from_imgui(corner) : panes.size / 2.0);

  // The mouse may have deselected the finding.
  if (panes.of_finding != nullptr && panes.of_finding == shown_alone(context)) {
    legend_.clear();
    return paint_panes(context, panes, corner);
  }
  const PassView* pass = context.workspace().passes.viewed();
  if (pass != nullptr) {
    paint_pass(context, corner, *pass);
  } else {
    panes.screens.empty() ? paint_whole(context, corner) : paint_screens(context, panes, corner);
  }
  if (!context.input_goes_to_game())
    draw_view_buttons(
        context, {corner.x + size.x, corner.y + (panes.screens.empty() && pass == nullptr ? 0 : em(1.6F))});
  play_input_.draw_toolbar(context, corner);
}

}  // namespace tickscope::ui
