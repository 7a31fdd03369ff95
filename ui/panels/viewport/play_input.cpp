#include "ui/panels/viewport/play_input.h"

#include <fmt/core.h>

#include "engine/games/arena/rocket.h"
#include "engine/model/mass.h"
#include "ui/panels/menus/user_commands.h"
#include "ui/panels/widgets.h"

namespace tickscope::ui {
namespace {

/// A push gives a lone body this speed for each metre of the arrow.
constexpr float push_rate = 4;
constexpr double wheel_speed = 15;
constexpr double slider_speed = 2;

bool has_mouse_tools(const Workspace& workspace) {
  return workspace.live.at_tip() && workspace.game.capabilities.mouse_tools;
}

/// A game with no server has no shots, and so no use for a crosshair.
bool is_aimed(const Workspace& workspace) { return !workspace.game.rolls_back; }

/// To the millimetre, which keeps the log short and readable.
Vec2 tidy(Vec2d point) {
  return narrow(Vec2d{std::round(std::clamp(point.x, -1e5, 1e5) * 1000),
                      std::round(std::clamp(point.y, -1e5, 1e5) * 1000)} /
                1000.0);
}

/// As a small sensor, a rocket is drawn too faintly for a player to dodge it.
void paint_rockets(Canvas& canvas, const Frame& frame) {
  constexpr double tail_length = 0.9;
  for (std::size_t i = 0; i < frame.states.size(); ++i) {
    const BodyState& state = frame.states[i];
    if (!arena::is_rocket(*frame.bodies()[i].def) || !is_finite(state.pose)) continue;
    const Vec2d nose = widen(state.pose.position);
    canvas.line(nose - normalized(widen(state.velocity)) * tail_length, nose,
                {faded(colors().text, 0.5F), 0, 2.5F});
    canvas.dot(nose, 0.22F, {.fill = colors().text});
  }
}

}  // namespace

void PlayInput::update(const Context& context, Vec2d point, std::optional<BodyId> hovered) {
  Workspace& workspace = context.workspace();
  point_ = tidy(point);
  if (context.input_goes_to_game()) {
    const bool fire = ImGui::IsItemActive() && ImGui::IsMouseDown(ImGuiMouseButton_Left);
    workspace.document.live_play()->change_weapon(context.keys.weapon_steps);
    workspace.document.live_play()->steer({context.keys.move, point_, context.keys.crouch, fire},
                                          workspace.playhead.share());
    if (ImGui::IsItemHovered() && is_aimed(workspace)) ImGui::SetMouseCursor(ImGuiMouseCursor_None);
    return;
  }
  if (has_mouse_tools(workspace)) use_tool(context, hovered);
  if (workspace.game.capabilities.motors) drive_motors(context);
}

void PlayInput::use_tool(const Context& context, std::optional<BodyId> hovered) {
  LivePlay& live = *context.workspace().document.live_play();
  const Frame& frame = context.workspace().shown.frame();
  if (ImGui::IsItemClicked()) {
    const BodyDef* body = hovered ? frame.def_of(*hovered) : nullptr;
    const bool movable = body != nullptr && body->kind == BodyKind::dynamic && mass_of(*body).mass > 0;
    if (spawns()) {
      context.workspace().editor.act(
          {.verb = "spawn",
           .def = BodyDef{.id = live.unused_id(),
                          .kind = BodyKind::dynamic,
                          .position = point_,
                          .shapes = {tool_ == Tool::box ? Shape::box({1, 1}) : Shape::circle(0.5F)}}});
    } else if (movable && tool_ == Tool::push) {
      pushed_ = hovered;
      push_from_ = Transform(frame.state_of(*hovered)->pose).to_local(point_);
    } else if (movable && context.workspace().live.running()) {
      live.queue(Action{"grab"}.with("body", *hovered).with("point", point_));
      dragging_ = true;
      dragged_to_ = point_;
    }
  }
  if (dragging_ && std::exchange(dragged_to_, point_) != point_)
    live.queue(Action{"drag"}.with("point", point_));
  if (ImGui::IsMouseDown(ImGuiMouseButton_Left)) return;
  if (std::exchange(dragging_, false)) live.queue(Action{"release"});
  const std::optional<BodyId> pushed = std::exchange(pushed_, std::nullopt);
  if (const BodyState* state = pushed ? frame.state_of(*pushed) : nullptr;
      state != nullptr && is_finite(state->pose)) {
    const Vec2 from = Transform(state->pose).to_world(push_from_);
    context.workspace().editor.act(
        Action{"impulse"}
            .with("body", *pushed)
            .with("value", (point_ - from) * (push_rate * mass_of(*frame.def_of(*pushed)).mass))
            .with("point", from));
  }
}

void PlayInput::drive_motors(const Context& context) {
  Workspace& workspace = context.workspace();
  const float drive = ImGui::GetIO().WantTextInput ? 0 : context.keys.move.x;
  if (std::exchange(drive_, drive) == drive) return;
  const Layout& layout = *workspace.shown.frame().layout;
  if (drive != 0) {
    // The selected body's joints; with none, every wheel.
    const auto selected = workspace.selection.body();
    const auto own = [&](const JointRef& joint) {
      return joint->can_drive() && selected && joint->touches(*selected);
    };
    const bool has_own = std::ranges::any_of(layout.joints, own);
    const bool has_wheels = std::ranges::any_of(
        layout.joints, [&](const JointRef& joint) { return own(joint) && joint->type == JointType::wheel; });
    driven_.clear();
    for (const JointRef& joint : layout.joints) {
      if ((!has_own || own(joint)) && ((has_own && !has_wheels) || joint->type == JointType::wheel))
        driven_.push_back(joint->id);
    }
  }
  for (const JointId id : driven_) {
    const JointDef* joint = layout.find(id);
    if (joint == nullptr) continue;
    const double speed =
        drive == 0 ? 0 : drive * (joint->type == JointType::prismatic ? slider_speed : -wheel_speed);
    workspace.document.live_play()->queue(Action{"motor"}
                                              .with("joint", static_cast<double>(raw(id)))
                                              .with("speed", speed)
                                              .with("enabled", drive != 0));
  }
}

void PlayInput::paint(const Context& context, Canvas& canvas) const {
  const Frame& frame = context.workspace().shown.picture().frame;
  if (context.input_goes_to_game() && is_aimed(context.workspace())) {
    paint_rockets(canvas, frame);
    const LivePlay& live = *context.workspace().document.live_play();
    if (const BodyState* self = frame.state_of(*live.player())) {
      // A swing leaves no tracer, so its reach is shown while it is in hand.
      if (live.weapon() == arena::Weapon::melee)
        canvas.shape(arena::swing_shape(), self->pose,
                     {faded(colors().text, 0.4F), faded(colors().text, 0.08F)});
      canvas.line(widen(self->pose.position), widen(point_), {faded(colors().text, 0.12F)});
      canvas.dot(widen(self->pose.position), static_cast<float>(0.7 * canvas.camera().scale / canvas.em()),
                 {faded(colors().text, 0.6F), 0, 1.5F});
    }
    canvas.dot(widen(point_), 0.45F, {colors().text, 0, 1.5F});
    canvas.dot(widen(point_), 0.09F, {.fill = colors().text});
  }
  if (dragging_) canvas.dot(widen(point_), 0.25F, {.fill = colors().accent});
  if (const BodyState* state = pushed_ ? frame.state_of(*pushed_) : nullptr) {
    canvas.arrow(TransformD(state->pose).to_world(widen(push_from_)), widen(point_), {colors().accent, 0, 2});
  }
}

void PlayInput::draw_toolbar(const Context& context, ImVec2 corner) {
  if (!has_mouse_tools(context.workspace())) return;
  ImGui::SetCursorScreenPos({corner.x + em(0.6F), corner.y + em(0.6F)});
  ImGui::BeginChild("tools", {em(20), ImGui::GetFrameHeight()});
  for (const auto& [tool, name] :
       {std::pair{Tool::drag, "Drag"}, {Tool::push, "Push"}, {Tool::box, "Box"}, {Tool::ball, "Ball"}}) {
    if (button(context, name, tool_ == tool)) tool_ = tool;
    ImGui::SameLine(0, em(0.2F));
  }
  command_button(context, "edit scene", fmt::format("{} Edit scene", icons::pencil));
  ImGui::EndChild();
}

std::string PlayInput::hint(const Context& context) const {
  if (!has_mouse_tools(context.workspace())) return "";
  switch (tool_) {
    case Tool::push: return "Drag an arrow out of a body to push it that way.";
    case Tool::box: return "Click to drop a box.";
    case Tool::ball: return "Click to drop a ball.";
    case Tool::drag: break;
  }
  return "Drag a body. J makes it jump, Delete removes it, A and D drive motors.";
}

}  // namespace tickscope::ui
