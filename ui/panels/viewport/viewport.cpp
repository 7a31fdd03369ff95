#include "ui/panels/viewport/viewport.h"

#include "ui/model/picking.h"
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

}  // namespace

Bounds Viewport::seen() const {
  Bounds bounds;
  for (const Vec2d pixel : {Vec2d{}, camera_.size}) bounds.add(narrow(camera_.to_world(pixel)));
  return bounds;
}

void Viewport::update_framing(const Context& context, Vec2d size, double covered) {
  const Workspace& workspace = context.workspace();
  camera_.y_down = workspace.header().y_down;
  bool reframe = std::exchange(camera_.size, size) != size && framed_ != Framing::none;
  // A recording that is still being simulated has nothing to frame until its first bodies arrive.
  if (to_frame_ != Framing::none &&
      (!workspace.shown.frame().states.empty() || !workspace.current().frames.filling())) {
    const Framing wanted = std::exchange(to_frame_, Framing::none);
    // Going from shot to shot keeps the close view.
    const bool stay_close = framed_ == Framing::impact && wanted == Framing::selection &&
                            !context.keys.has("F") && workspace.selection.detail() != nullptr;
    framed_ = stay_close ? Framing::impact : wanted;
    reframe = true;
  }
  if (reframe) {
    camera_.size.y = std::max(size.y - covered, 1.0);
    apply_framing(context);
    camera_.size = size;
    camera_.pan({0, covered / 2});
  }
  shows_contacts_ = camera_.scale * workspace.header().units_per_meter > 0.7 * em();
}

void Viewport::apply_framing(const Context& context) {
  const Selection& selection = context.workspace().selection;
  const Frame& world = context.workspace().shown.frame();
  const FindingView* view = view_of_selected(context);
  if (framed_ == Framing::region) {
    camera_.fit(region_, 0.8);
  } else if (const auto fit = view != nullptr && view->viewport.fit != nullptr
                                  ? view->viewport.fit(context, *selection.finding(), framed_)
                                  : std::nullopt) {
    camera_.fit(fit->bounds, fit->fill);
  } else if (selection.body() && framed_ == Framing::selection) {
    const Bounds bounds = assembly_bounds(world, *selection.body());
    camera_.fit(bounds.empty() ? overview_bounds(world) : bounds, 0.4);
  } else {
    camera_.fit(overview_bounds(world), 0.94);
  }
}

void Viewport::handle_mouse(const Context& context, Vec2d mouse, const Frame* under) {
  Workspace& workspace = context.workspace();
  const ImGuiIO& io = ImGui::GetIO();
  const Camera before = camera_;
  if (ImGui::IsItemHovered() && io.MouseWheel != 0) camera_.zoom(mouse, std::pow(1.2, io.MouseWheel));
  if (ImGui::IsItemActive() && (io.MouseDown[1] || io.MouseDown[2])) camera_.pan(from_imgui(io.MouseDelta));
  if (before.center != camera_.center || before.scale != camera_.scale) framed_ = Framing::none;

  if (before.center != camera_.center && before.scale == camera_.scale)
    context.view.modes.follow_body = false;
  const auto followed = context.view.modes.follow_body && shown_alone(context) == nullptr
                            ? workspace.selection.body()
                            : std::nullopt;
  if (const BodyState* state = followed ? workspace.shown.picture().frame.state_of(*followed) : nullptr;
      state != nullptr && is_finite(state->pose))
    camera_.center = widen(state->pose.position);

  const Vec2d point = camera_.to_world(mouse);
  const bool measuring = context.view.modes.measuring && !context.input_goes_to_game();
  measuring ? ruler_.update(point) : ruler_.clear();
  const bool picks =
      ImGui::IsItemHovered() && !context.input_goes_to_game() && !measuring && under != nullptr;
  hovered_ = picks ? pick(*under, point, em(0.3F) / camera_.scale) : std::nullopt;
  if (workspace.live.at_tip() && !measuring) play_input_.update(context, point, hovered_);
  const bool spawning = workspace.live.at_tip() && play_input_.spawns();
  if (picks && !spawning && ImGui::IsItemClicked()) workspace.selection.select_body(hovered_);
}

void Viewport::paint_panes(const Context& context, const FindingView& view, ImVec2 corner) const {
  const Header& header = context.workspace().header();
  for (int pane = 0; pane < view.viewport.panes; ++pane) {
    Canvas canvas(*ImGui::GetWindowDrawList(), context.fonts, camera_,
                  {corner.x + static_cast<float>(pane * camera_.size.x), corner.y});
    paint_backdrop(canvas, context.view.overlays.grid);
    const LegendEntry title = view.viewport.paint_alone(context, canvas, pane).front();
    ruler_.paint(canvas, header);
    paint_pane_title(canvas, title.text, title.pen.line | IM_COL32_A_MASK);
    if (pane == 0) paint_scale_bar(canvas, header);
  }
}

void Viewport::paint_screens(const Context& context, ImVec2 corner, std::size_t columns, std::size_t rows) {
  const Workspace& workspace = context.workspace();
  const std::vector<const Screens::Screen*> panes = screen_panes(workspace.screens);
  legend_.clear();
  for (std::size_t i = 0; i < columns * rows; ++i) {
    const std::size_t line = i / columns;
    const ImVec2 at{corner.x + static_cast<float>(static_cast<double>(i % columns) * camera_.size.x),
                    corner.y + static_cast<float>(static_cast<double>(line) * camera_.size.y)};
    if (i < panes.size() && panes[i] == nullptr) {
      paint_whole(context, at, screen_title(workspace.current().match->main(), workspace.playhead.tick()));
      continue;
    }
    Canvas canvas(*ImGui::GetWindowDrawList(), context.fonts, camera_, at);
    paint_backdrop(canvas, context.view.overlays.grid && i < panes.size());
    if (i >= panes.size()) continue;
    paint_screen(context, canvas, *panes[i], hovered_);
    ruler_.paint(canvas, workspace.header());
    if (i == 0) paint_scale_bar(canvas, workspace.header());
    paint_pane_title(canvas, shortened_text(panes[i]->title, static_cast<float>(camera_.size.x) - em()),
                     panes[i]->frame ? colors().shooter_saw : colors().muted);
  }
}

void Viewport::paint_whole(const Context& context, ImVec2 corner, const std::string& title) {
  const Workspace& workspace = context.workspace();
  Canvas canvas(*ImGui::GetWindowDrawList(), context.fonts, camera_, corner);
  paint_backdrop(canvas, context.view.overlays.grid);
  if (const FindingView* view = shown_alone(context)) {
    legend_ = view->viewport.paint_alone(context, canvas, std::nullopt);
  } else {
    legend_ = paint_world(context, canvas, looks_, hovered_, shows_contacts_);
    if (workspace.live.at_tip()) play_input_.paint(context, canvas);
    if (title.empty() || workspace.screens.shown().size() == 1) paint_screen_ghosts(context, canvas, legend_);
  }
  // A pane has room for little else than the world.
  if (title.empty()) {
    paint_legend(canvas, legend_, paint_banner(context, canvas, play_input_.hint(context)));
  } else {
    legend_.clear();
    paint_pane_title(canvas, title, colors().text);
  }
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
  const FindingView* alone = shown_alone(context);
  const PassView* pass = context.workspace().passes.viewed();
  const bool split =
      pass == nullptr && context.view.side_by_side && alone != nullptr && alone->viewport.panes > 1;
  const auto screens = split || pass != nullptr ? std::vector<const Screens::Screen*>()
                                                : screen_panes(context.workspace().screens);
  const std::size_t count = split ? alone->viewport.panes : std::max<std::size_t>(screens.size(), 1);
  const std::size_t columns = split ? count : columns_for(count, from_imgui(size));
  const std::size_t rows = (count + columns - 1) / columns;
  const Vec2d pane = count == 1 ? from_imgui(size)
                                : Vec2d{std::ceil(size.x / static_cast<float>(columns)),
                                        std::ceil(size.y / static_cast<float>(rows))};
  update_framing(context, pane, screens.empty() ? 0 : em(1.8F));

  ImGui::InvisibleButton("world", size,
                         ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                             ImGuiButtonFlags_MouseButtonMiddle);
  context.mark("viewport");
  const Vec2d mouse =
      ImGui::IsMousePosValid() ? from_imgui(ImGui::GetIO().MousePos) - from_imgui(corner) : pane / 2.0;
  const auto place_of = [](double pixels, double each, std::size_t most) {
    return static_cast<std::size_t>(std::clamp(pixels / each, 0.0, static_cast<double>(most - 1)));
  };
  const std::size_t column = place_of(mouse.x, pane.x, columns);
  const std::size_t line = place_of(mouse.y, pane.y, rows);
  const Frame* under =
      alone == nullptr && pass == nullptr ? &context.workspace().shown.picture().frame : nullptr;
  if (const std::size_t i = line * columns + column; i < screens.size() && screens[i] != nullptr)
    under = screens[i]->frame ? &*screens[i]->frame : nullptr;
  handle_mouse(context,
               mouse - Vec2d{pane.x * static_cast<double>(column), pane.y * static_cast<double>(line)},
               under);

  if (split) {
    legend_.clear();
    paint_panes(context, *alone, corner);
    return;
  }
  if (pass != nullptr) {
    paint_pass(context, corner, *pass);
  } else {
    screens.empty() ? paint_whole(context, corner) : paint_screens(context, corner, columns, rows);
  }
  if (!context.input_goes_to_game())
    draw_view_buttons(context,
                      {corner.x + size.x, corner.y + (screens.empty() && pass == nullptr ? 0 : em(1.6F))});
  play_input_.draw_toolbar(context, corner);
}

}  // namespace tickscope::ui
