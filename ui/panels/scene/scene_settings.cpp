// The scene editor's form for the selected body or joint, or for the world.
#include <fmt/core.h>

#include "engine/platform/text.h"
#include "ui/model/labels.h"
#include "ui/model/scene/scene_edits.h"
#include "ui/panels/menus/user_commands.h"
#include "ui/panels/scene/scene_editor.h"
#include "ui/panels/widgets.h"

namespace tickscope::ui {
namespace {

/// Rows that edit a copy of something. It notes the name of the one that was changed.
class SettingRows {
 public:
  SettingRows(const Context& context, const char* id, std::string& changed)
      : context_(&context), changed_(&changed), facts_(id) {}

  bool numbers(const char* name, std::initializer_list<float*> fields) {
    std::vector<double> values;
    for (const float* field : fields) values.push_back(*field);
    if (!note(name, numbers_box(begin(name).c_str(), values))) return false;
    for (std::size_t i = 0; i < values.size(); ++i) *fields.begin()[i] = static_cast<float>(values[i]);
    return true;
  }
  void point(const char* name, Vec2& value) { numbers(name, {&value.x, &value.y}); }
  bool flag(const char* name, bool& value) {
    return note(name, ImGui::Checkbox(begin(name).c_str(), &value));
  }
  void words(const char* name, std::string& value) { note(name, text_box(begin(name).c_str(), "", value)); }
  void kind(BodyKind& value) {
    int chosen = raw(value);
    note("Kind",
         choice(begin("Kind").c_str(), chosen, 3, [](int i) { return name_of(static_cast<BodyKind>(i)); }));
    value = static_cast<BodyKind>(chosen);
  }

 private:
  std::string begin(const char* name) {
    facts_.editor(name);
    return std::string("##") + name;
  }
  bool note(const char* name, bool changed) {
    context_->mark(std::string("setting ") + name);
    if (changed) *changed_ = ascii_lower(name);
    return changed;
  }

  const Context* context_;
  std::string* changed_;
  Facts facts_;
};

void edit_shape(const Context& context, Shape& shape, std::string& changed) {
  SettingRows rows(context, "shape", changed);
  if (shape.kind == ShapeKind::box) rows.point("Size", shape.size);
  if (shape.kind == ShapeKind::circle) rows.numbers("Radius", {&shape.radius});
  if (shape.has_area()) rows.numbers("Density", {&shape.density});
  rows.numbers("Friction", {&shape.friction});
  rows.numbers("Restitution", {&shape.restitution});
  rows.flag("Sensor", shape.sensor);
}

void edit_body(const Context& context, SceneDraft& draft, BodyId id) {
  constexpr std::size_t most_shapes = 20;
  const BodyDef before = *std::ranges::find(draft.scene().bodies, id, &BodyDef::id);
  BodyDef body = before;
  std::string changed;
  {
    SettingRows rows(context, "body", changed);
    rows.words("Name", body.name);
    rows.kind(body.kind);
    rows.point("Position", body.position);
    rows.numbers("Angle, rad", {&body.angle});
    if (!body.is_static()) {
      rows.point("Velocity", body.velocity);
      rows.numbers("Spin", {&body.spin});
      rows.flag("Bullet", body.bullet);
      rows.flag("Fixed rotation", body.fixed_rotation);
    }
  }
  for (std::size_t i = 0; i < std::min(body.shapes.size(), most_shapes); ++i) {
    ImGui::PushID(static_cast<int>(i));
    section(context, capitalised(shape_label(body.shapes[i])));
    edit_shape(context, body.shapes[i], changed);
    if (body.shapes.size() > 1 && button(context, "Delete this shape")) {
      body.shapes.erase(body.shapes.begin() + static_cast<std::ptrdiff_t>(i));
      changed = "shapes";
    }
    ImGui::PopID();
  }
  if (changed.empty()) return;
  draft.change(fmt::format("changing the {} of {}", changed, draft.selection_text()), [&](Scene& scene) {
    move_bodies(scene, {id}, body.position - before.position);
    body_in(scene, id) = body;
  });
}

void edit_joint(const Context& context, SceneDraft& draft, JointId id) {
  JointDef joint = *std::ranges::find(draft.scene().joints, id, &JointDef::id);
  wrapped(fmt::format("A {} joint, between bodies {} and {}.", name_of(joint.type), joint.bodies[0],
                      joint.bodies[1]),
          colors().muted);
  std::string changed;
  {
    SettingRows rows(context, "joint", changed);
    rows.words("Name", joint.name);
    if (bool collide = joint.collide_connected.value_or(joint.type == JointType::pulley);
        rows.flag("They collide", collide))
      joint.collide_connected = collide;
    if (joint.can_drive()) {
      std::array<float, 2> limit = joint.limit.value_or(std::array{-1.0F, 1.0F});
      if (bool on = joint.limit_on(); rows.flag("Limited", on))
        std::tie(joint.limit, joint.enable_limit) = std::pair(limit, on);
      if (joint.limit_on() && rows.numbers("Limit", {limit.data(), &limit[1]})) joint.limit = limit;
      rows.numbers("Motor speed", {&joint.motor_speed});
      if (rows.numbers("Motor force", {&joint.max_motor_force})) joint.enable_motor.reset();
    }
    const bool springs =
        joint.type == JointType::distance || joint.type == JointType::weld || joint.type == JointType::wheel;
    if (springs && joint.stiffness > 0) {
      rows.numbers("Stiffness", {&joint.stiffness});
      rows.numbers("Damping", {&joint.damping});
    } else if (springs) {
      rows.numbers("Spring, Hz", {&joint.frequency_hz});
      rows.numbers("Damping ratio", {&joint.damping_ratio});
    }
  }
  if (!changed.empty())
    draft.change(fmt::format("changing the {} of joint {}", changed, id),
                 [&](Scene& scene) { joint_in(scene, id) = joint; });
}

void edit_world(const Context& context, SceneDraft& draft) {
  const Scene& scene = draft.scene();
  std::string name = scene.name;
  Vec2 gravity = scene.gravity;
  Vec2 iterations{static_cast<float>(scene.velocity_iterations),
                  static_cast<float>(scene.position_iterations)};
  auto rate = static_cast<float>(scene.tick_hz);
  bool continuous = scene.continuous;
  bool sleeps = scene.allow_sleep;
  std::string changed;
  {
    SettingRows rows(context, "world", changed);
    rows.words("Name", name);
    rows.point("Gravity", gravity);
    rows.numbers("Tick rate", {&rate});
    rows.point("Iterations", iterations);
    tooltip("Velocity and position iterations.");
    rows.flag("Continuous", continuous);
    tooltip("Keeps fast bodies from passing through static ones.");
    rows.flag("Sleep", sleeps);
  }
  if (changed.empty()) return;
  draft.change("changing the world's " + changed, [&](Scene& edited) {
    std::tie(edited.name, edited.gravity, edited.continuous, edited.allow_sleep) =
        std::tie(name, gravity, continuous, sleeps);
    if (rate != static_cast<float>(edited.tick_hz)) edited.tick_hz = rate;
    edited.velocity_iterations = static_cast<int>(std::clamp(iterations.x, -1.0F, 1e6F));
    edited.position_iterations = static_cast<int>(std::clamp(iterations.y, -1.0F, 1e6F));
  });
}

}  // namespace

void draw_scene_settings(const Context& context) {
  SceneDraft& draft = *context.draft();
  if (draft.bodies.empty() && !draft.joint) {
    heading(context, "The world");
    edit_world(context, draft);
  } else {
    heading(context, capitalised(draft.selection_text()));
    // A box that is being typed in must not pass its text on to the next thing that is selected.
    ImGui::PushID(static_cast<int>(draft.joint ? ~raw(*draft.joint) : raw(*draft.bodies.begin())));
    if (draft.joint) {
      edit_joint(context, draft, *draft.joint);
    } else if (draft.bodies.size() == 1) {
      edit_body(context, draft, *draft.bodies.begin());
    }
    ImGui::PopID();
    command_button(context, "delete", fmt::format("{}  Delete", icons::trash));
    ImGui::SameLine();
    command_button(context, "duplicate", "Duplicate");
  }
  wrapped("Press Enter in a box to set it.", colors().muted);
}

}  // namespace tickscope::ui
