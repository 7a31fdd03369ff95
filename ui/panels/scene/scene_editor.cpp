#include "ui/panels/scene/scene_editor.h"

#include <fmt/core.h>

#include "engine/model/outline.h"
#include "ui/panels/list_rows.h"
#include "ui/panels/workbench/regions.h"
#include "ui/render/framing.h"
#include "ui/render/world_painter.h"

namespace tickscope::ui {
namespace {

/// The bodies, and then the joints.
void draw_scene_list(const Context& context) {
  SceneDraft& draft = *context.draft();
  const LayoutRef layout = draft.frame().layout;
  const auto bodies = static_cast<int>(layout->bodies.size());
  const int count = bodies + static_cast<int>(layout->joints.size());
  const auto selected = [&]() -> std::optional<int> {
    if (draft.joint) return bodies + static_cast<int>(layout->joint_slot(*draft.joint));
    return draft.bodies.empty() ? std::nullopt
                                : std::optional<int>(layout->body_slot(*draft.bodies.rbegin()));
  };
  ListRows rows(context, "scene", count, {.selected = selected});
  if (!ImGui::BeginTable("scene", 3,
                         ImGuiTableFlags_ScrollY | ImGuiTableFlags_RowBg | ImGuiTableFlags_PadOuterX))
    return;
  ImGui::TableSetupScrollFreeze(0, 1);
  ImGui::TableSetupColumn("Id", ImGuiTableColumnFlags_WidthFixed, em(2.2F));
  ImGui::TableSetupColumn("Name", ImGuiTableColumnFlags_WidthStretch);
  ImGui::TableSetupColumn("Kind", ImGuiTableColumnFlags_WidthFixed, em(4.2F));
  ImGui::TableHeadersRow();
  const auto draw_row = [&](int i, std::uint32_t id, bool lit, const std::string& name, const char* kind) {
    ImGui::TableNextColumn();
    rows.row(i, std::to_string(id), lit, colors().muted);
    context.mark(fmt::format("{} {}", i < bodies ? "body" : "joint", id));
    ImGui::TableNextColumn();
    fitted(name, i < bodies ? colors().text : colors().joint);
    ImGui::TableNextColumn();
    fitted(kind, colors().muted);
  };
  rows.for_each(0, count, [&](int i) {
    if (i < bodies) {
      const BodyDef& body = *layout->bodies[i].def;
      return draw_row(i, raw(body.id), draft.bodies.contains(body.id), body.label(), name_of(body.kind));
    }
    const JointDef& joint = *layout->joints[i - bodies];
    draw_row(
        i, raw(joint.id), draft.joint == joint.id,
        joint.name.empty() ? fmt::format("joins {} and {}", joint.bodies[0], joint.bodies[1]) : joint.name,
        name_of(joint.type));
  });
  ImGui::EndTable();
  if (!rows.chosen()) return;
  const int row = rows.chosen()->row;
  if (row >= bodies) return draft.select({}, layout->joints[row - bodies]->id);
  if (!adds_to_selection() || draft.joint) draft.select({});
  draft.bodies.insert(layout->bodies[row].id);
}

}  // namespace

void SceneEditor::apply_framing(const SceneDraft& draft) {
  const Frame& frame = draft.frame();
  Bounds bounds;
  if (std::exchange(to_frame_, Framing::none) == Framing::selection) {
    for (const BodyId id : draft.bodies)
      add_to_bounds(bounds, frame.def_of(id)->shapes, frame.state_of(id)->pose);
  }
  if (!bounds.empty()) return camera_.fit(bounds, 0.5);
  bounds = overview_bounds(frame);
  // A bare floor needs room above it to build in.
  if (!bounds.empty()) bounds.add({bounds.low.x, bounds.low.y + bounds.size().x / 2});
  camera_.fit(bounds, 0.9);
}

void SceneEditor::draw_world(const Context& context) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const ImVec2 size{std::max(ImGui::GetContentRegionAvail().x, 3.0F),
                    std::max(ImGui::GetContentRegionAvail().y, 3.0F)};
  camera_.size = from_imgui(size);
  if (to_frame_ != Framing::none) apply_framing(*context.draft());
  ImGui::InvisibleButton("scene", size,
                         ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                             ImGuiButtonFlags_MouseButtonMiddle);
  context.mark("scene");
  const Vec2d mouse = ImGui::IsMousePosValid() ? from_imgui(ImGui::GetIO().MousePos) - from_imgui(corner)
                                               : camera_.size / 2.0;
  steer_camera(camera_, mouse);
  tools_.update(context, camera_.to_world(mouse), em(0.35F) / camera_.scale);

  Canvas canvas(*ImGui::GetWindowDrawList(), context.fonts, camera_, corner);
  paint_backdrop(canvas, true);
  tools_.paint(context, canvas);
  paint_scale_bar(canvas, {});
  canvas.screen_text({em(0.7F), em(0.5F)}, tools_.hint(), colors().muted, false,
                     std::max(size.x - em(1.4F), em(4)));
}

void SceneEditor::draw(const Context& context) {
  const ImVec2 origin = ImGui::GetCursorScreenPos();
  const ImVec2 size = ImGui::GetContentRegionAvail();
  const float bar = ImGui::GetFrameHeight() + 2 * ImGui::GetStyle().WindowPadding.y;
  const float left = std::min(em(16), std::floor(size.x / 4));
  const float right = std::min(em(19), std::floor(size.x / 3));
  const float top = origin.y + bar;
  region("scene tools", origin, {size.x, bar}, true, [&] { tools_.draw_toolbar(context); });
  region("scene world", {origin.x + left, top}, {size.x - left - right, size.y - bar}, false,
         [&] { draw_world(context); });
  region("scene list", {origin.x, top}, {left, size.y - bar}, true, [&] { draw_scene_list(context); });
  region("scene settings", {origin.x + size.x - right, top}, {right, size.y - bar}, true, [&] {
    if (ImGui::BeginChild("content")) draw_scene_settings(context);
    ImGui::EndChild();
  });
}

}  // namespace tickscope::ui
