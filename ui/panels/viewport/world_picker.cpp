#include "ui/panels/viewport/world_picker.h"

#include "ui/model/picking.h"
#include "ui/panels/widgets.h"

namespace tickscope::ui {

void WorldPicker::hover(const Context& context, const Place& place) {
  const Workspace& workspace = context.workspace();
  body_.reset();
  link_.reset();
  if (place.world == nullptr || !ImGui::IsItemHovered()) return;
  const BodyMask& mask = workspace.visibility.mask;
  body_ = pick(*place.world, place.point, place.slack, mask);
  // A body that is small on the screen would be all joints and contacts.
  if (!place.has_links || adds_to_selection() ||
      (body_ && place.world->layout->find(*body_)->reach < 3 * place.slack))
    return;
  if (const auto joint = context.view.overlays.joints
                             ? pick_joint(*place.world, place.point, place.slack, !body_, mask)
                             : std::nullopt) {
    link_ = *joint;
  } else if (const auto pair = place.has_contacts
                                   ? pick_contact(workspace.shown.frame(), place.point, place.slack, mask)
                                   : std::nullopt) {
    link_ = *pair;
  }
}

void WorldPicker::select(const Context& context, const Place& place) {
  Workspace& workspace = context.workspace();
  Selection& selection = workspace.selection;
  if (ImGui::IsItemClicked() && place.world != nullptr) {
    if (place.may_start_a_box) box_.start(place.point);
    if (adds_to_selection()) {
      if (body_) selection.toggle_body(*body_);
    } else if (link_ && (link_ != selection.link() || !body_)) {
      selection.select_link(*link_);
    } else if (!place.under_a_finding) {
      selection.select_body(body_);
    }
  }
  if (const std::optional<Bounds> box = box_.update(place.point); box && place.world != nullptr) {
    std::set<BodyId> ids = bodies_in(*place.world, *box, workspace.visibility.mask);
    if (adds_to_selection()) ids.insert(selection.bodies().begin(), selection.bodies().end());
    selection.select_bodies(std::move(ids));
  }
  if (!right_clicked()) return;
  if (link_) {
    selection.select_link(*link_);
  } else if (body_ && !selection.bodies().contains(*body_)) {
    selection.select_body(body_);
  }
  context.issue(command::OpenMenu{});
}

}  // namespace tickscope::ui
