#include "ui/panels/scene/scene_tools.h"

#include <fmt/core.h>

#include <cmath>

#include "ui/model/picking.h"
#include "ui/model/scene/scene_edits.h"
#include "ui/panels/menus/user_commands.h"
#include "ui/panels/widgets.h"
#include "ui/render/world_painter.h"

namespace tickscope::ui {
namespace {

struct ToolInfo {
  const char* name;
  const char* key;
  const char* hint;
};

constexpr auto scene_tools = std::to_array<ToolInfo>(
    {{"Select", "S", "Click or drag a box to select. Drag a body or a joint to move it. Delete removes it."},
     {"Box", "B", "Drag from corner to corner, or click for a box of one metre."},
     {"Circle", "C", "Drag from the centre to the edge, or click for a ball of one metre."},
     {"Polygon", "P", "Click each corner. Enter or the first corner ends it, and Esc drops it."},
     {"Line", "L", "Click along the ground or a wall. Enter ends it, and Esc drops it."},
     {"Joint", "J",
      "Drag from the joint's place on one body to the other body, or to nothing for the world."}});

struct JointTool {
  JointType type;
  const char* name;
  const char* help;
};

constexpr auto joint_tools = std::to_array<JointTool>(
    {{JointType::revolute, "Revolute", "A hinge: the bodies turn about one point."},
     {JointType::distance, "Distance", "A rod: two points stay as far apart as they are."},
     {JointType::weld, "Weld", "The bodies move as one."},
     {JointType::prismatic, "Prismatic", "A slider: the body slides along the way that you drag."},
     {JointType::wheel, "Wheel", "The body turns, on a spring along the way that you drag."}});

/// Otherwise it goes to the millimetre, which keeps the file readable.
constexpr double snap_steps_a_metre = 4;

}  // namespace

const char* SceneTools::hint() const { return scene_tools[raw(tool_)].hint; }

void SceneTools::choose(Tool tool) {
  tool_ = tool;
  points_.clear();
}

void SceneTools::draw_toolbar(const Context& context) {
  command_button(context, "play scene", fmt::format("{}  Play", icons::play), true);
  for (std::size_t i = 0; i < scene_tools.size(); ++i) {
    ImGui::SameLine(0, em(i == 0 ? 1 : 0.2F));
    if (button(context, scene_tools[i].name, raw(tool_) == i, fmt::format("tool {}", scene_tools[i].name)))
      choose(static_cast<Tool>(i));
    tooltip(fmt::format("{}   ({})", scene_tools[i].hint, scene_tools[i].key));
  }
  ImGui::SameLine(0, em(0.2F));
  ImGui::SetNextItemWidth(em(6.8F));
  if (choice(
          "##joint", joint_type_, joint_tools.size(), [](int i) { return joint_tools[i].name; },
          [](int i) { return joint_tools[i].help; }))
    choose(Tool::joint);
  context.mark("joint type");
  ImGui::SameLine(0, em(1));
  ImGui::Checkbox("Snap", &snaps_);
  tooltip("To a grid of 25 cm");
  ImGui::SameLine(0, em(1));
  command_button(context, "save", "Save");
}

void SceneTools::take_keys(const Context& context) {
  if (ImGui::GetIO().WantTextInput || ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) return;
  for (std::size_t i = 0; i < scene_tools.size(); ++i) {
    if (context.keys.has(scene_tools[i].key)) choose(static_cast<Tool>(i));
  }
  if (context.keys.has("Return") && (tool_ == Tool::polygon || tool_ == Tool::line))
    finish_path(*context.draft());
  if (!context.keys.has("Escape")) return;
  if (points_.empty() && tool_ == Tool::select) context.draft()->select({});
  choose(points_.empty() ? Tool::select : tool_);
}

void SceneTools::update(const Context& context, Vec2d point, double slack) {
  SceneDraft& draft = *context.draft();
  const double steps = snaps_ ? snap_steps_a_metre : 1000;
  point = {std::clamp(point.x, -1e5, 1e5), std::clamp(point.y, -1e5, 1e5)};
  at_ = narrow(Vec2d{std::round(point.x * steps) + 0.0, std::round(point.y * steps) + 0.0} / steps);
  take_keys(context);
  if (tool_ == Tool::polygon || tool_ == Tool::line) return use_path(draft, slack);
  if (ImGui::IsItemClicked()) {
    points_ = {at_};
    pressed_at_ = point;
    dragged_ = false;
  }
  if (tool_ == Tool::select) use_select(draft, point, slack);
  if (points_.empty()) return;
  dragged_ = dragged_ || ImGui::IsMouseDragging(ImGuiMouseButton_Left);
  if (ImGui::IsMouseDown(ImGuiMouseButton_Left)) return;
  finish_drag(draft, point, slack);
  points_.clear();
}

void SceneTools::use_select(SceneDraft& draft, Vec2d point, double slack) {
  if (ImGui::IsItemClicked()) {
    const std::optional<BodyId> body = pick(draft.frame(), point, slack);
    const std::optional<JointId> joint =
        adds_to_selection() ? std::nullopt : pick_joint(draft.frame(), point, slack, !body);
    if (joint) {
      draft.select({}, joint);
    } else if (!adds_to_selection() && !(body && draft.bodies.contains(*body))) {
      draft.select(body ? std::set{*body} : std::set<BodyId>());
    } else if (adds_to_selection() && body) {
      draft.joint.reset();
      if (draft.bodies.erase(*body) == 0) draft.bodies.insert(*body);
    }
    if (!body && !joint) {
      points_.clear();
      box_.start(point);
    }
  }
  if (const std::optional<Bounds> box = box_.update(point)) {
    draft.joint.reset();
    draft.bodies.merge(bodies_in(draft.frame(), *box));
  }
}

void SceneTools::use_path(SceneDraft& draft, double slack) {
  if (!ImGui::IsItemClicked()) return;
  const auto is_here = [&](Vec2 point) { return length(point - at_) <= slack; };
  if (points_.size() > 1 && (is_here(points_.back()) || (tool_ == Tool::polygon && is_here(points_.front()))))
    return finish_path(draft);
  if (points_.empty() || !is_here(points_.back())) points_.push_back(at_);
}

void SceneTools::finish_path(SceneDraft& draft) {
  const bool closed = tool_ == Tool::polygon;
  if (points_.size() < (closed ? 3U : 2U)) return;
  draft.change(closed ? "drawing a polygon" : "drawing a line", [&](Scene& scene) {
    draft.select({add_body(scene, body_through(std::exchange(points_, {}), closed))});
  });
}

std::optional<BodyDef> SceneTools::body_so_far() const {
  if (points_.empty()) return std::nullopt;
  const Vec2 from = points_[0];
  const Vec2 half{0.5F, 0.5F};
  if (tool_ == Tool::circle) return circle_about(from, dragged_ && at_ != from ? at_ : from + Vec2{0.5F, 0});
  if (tool_ != Tool::box) return std::nullopt;
  if (!dragged_ || at_ == from) return box_between(from - half, from + half);
  // A drag along one axis makes a plank.
  const auto thick = static_cast<float>(1 / snap_steps_a_metre);
  return box_between(from, at_ + Vec2{at_.x == from.x ? thick : 0, at_.y == from.y ? thick : 0});
}

void SceneTools::move_selection(const SceneDraft& draft, Scene& scene) const {
  const Vec2 by = at_ - points_[0];
  if (by == Vec2{}) return;
  draft.joint ? move_anchor(scene, *draft.joint, narrow(pressed_at_), by)
              : move_bodies(scene, draft.bodies, by);
}

void SceneTools::finish_drag(SceneDraft& draft, Vec2d point, double slack) {
  if (const std::optional<BodyDef> body = body_so_far())
    return draft.change(tool_ == Tool::box ? "drawing a box" : "drawing a circle",
                        [&](Scene& scene) { draft.select({add_body(scene, *body)}); });
  if (tool_ == Tool::select) {
    if (dragged_)
      draft.change("moving " + draft.selection_text(), [&](Scene& scene) { move_selection(draft, scene); });
    return;
  }
  draft.change("adding a joint", [&](Scene& scene) {
    const std::optional<BodyId> moving = pick(draft.frame(), pressed_at_, slack);
    if (!moving) throw InputError("Start a joint on a body.");
    const std::optional<BodyId> base = pick(draft.frame(), point, slack, {.hidden = {*moving}});
    draft.select({}, add_joint(scene, joint_tools[joint_type_].type, *moving, points_[0], base, at_));
  });
}

void SceneTools::paint(const Context& context, Canvas& canvas) const {
  const SceneDraft& draft = *context.draft();
  std::optional<Frame> moved;
  if (tool_ == Tool::select && !points_.empty() && dragged_) {
    Scene scene = draft.scene();
    move_selection(draft, scene);
    moved = frame_of(scene);
  }
  const Frame& frame = moved ? *moved : draft.frame();
  paint_frame(canvas, frame, {.velocities = true});
  const Pen pen{colors().accent, faded(colors().accent, 0.15F), 2.2F};
  for (const BodyId id : draft.bodies)
    paint_outline(canvas, *frame.def_of(id), frame.state_of(id)->pose, pen);
  for (const JointRef& joint : frame.layout->joints)
    paint_joint_highlight(canvas, frame, joint->id,
                          joint->id == draft.joint ? colors().accent : faded(colors().joint, 0.7F));
  box_.paint(canvas);
  if (tool_ == Tool::select) return;

  if (const std::optional<BodyDef> body = body_so_far()) {
    paint_outline(canvas, *body, {body->position}, pen);
  } else {
    for (std::size_t i = 0; i < points_.size(); ++i) {
      canvas.line(widen(points_[i]), widen(i + 1 < points_.size() ? points_[i + 1] : at_),
                  {colors().accent, 0, 2});
      canvas.dot(widen(points_[i]), 0.2F, {.fill = colors().accent});
    }
  }
  if (!ImGui::IsItemHovered()) return;
  canvas.dot(widen(at_), 0.2F, {colors().text, 0, 1.5F});
  canvas.label(widen(at_), 1.3F, pair_text(at_), colors().muted, true);
}

}  // namespace tickscope::ui
