// The selected joint or contact in the inspector.
#include <fmt/core.h>

#include "engine/analysis/shots/verdict.h"
#include "engine/model/traits.h"
#include "ui/model/labels.h"
#include "ui/panels/panels.h"
#include "ui/panels/widgets.h"

namespace tickscope::ui {
namespace {

void draw_ends(const Context& context, BodyPair ends) {
  Facts facts("ends");
  for (const auto& [name, id] : {std::pair{"Between", ends.a}, {"And", ends.b}}) {
    facts.editor(name);
    const std::string label = context.workspace().names.of(id);
    if (button(context, inert_label(shortened_text(label, ImGui::GetContentRegionAvail().x - em(1))), false,
               fmt::format("end {}", name)))
      context.workspace().selection.select_body(id);
    tooltip("Select " + label);
  }
}

void draw_joint_settings(const JointDef& joint) {
  Facts facts("settings");
  const auto add = [&](const char* name, std::optional<float> value) {
    if (value) facts.add(name, number_text(*value));
  };
  add("Length", joint.length);
  add("Least length", joint.min_length);
  add("Most length", joint.max_length);
  add("Most force", joint.max_force);
  add("Most torque", joint.max_torque);
  if (joint.type == JointType::gear || joint.type == JointType::pulley) add("Ratio", joint.ratio);
  if (joint.limit && joint.limit_on())
    facts.add("Limit",
              fmt::format("{} to {}", number_text((*joint.limit)[0]), number_text((*joint.limit)[1])));
  if (joint.motor_on())
    facts.add("Motor", fmt::format("speed {}, force up to {}", number_text(joint.motor_speed),
                                   number_text(joint.max_motor_force)));
  if (joint.frequency_hz > 0) {
    facts.add("Spring", fmt::format("{} Hz, damping ratio {}", number_text(joint.frequency_hz),
                                    number_text(joint.damping_ratio)));
  } else if (joint.stiffness > 0) {
    facts.add("Spring", fmt::format("stiffness {}, damping {}", number_text(joint.stiffness),
                                    number_text(joint.damping)));
  }
  if (joint.collide_connected) facts.add("They collide", *joint.collide_connected ? "yes" : "no");
}

void inspect_joint(const Context& context, JointId id) {
  Workspace& workspace = context.workspace();
  const Frame& frame = workspace.shown.frame();
  const JointDef* joint = frame.layout->find(id);
  if (joint == nullptr)
    return wrapped(
        fmt::format("It does not exist at tick {}. It stays selected while you scrub.", frame.tick),
        colors().muted);
  draw_ends(context, {joint->bodies[0], joint->bodies[1]});
  std::vector<Plotted> plots;
  {
    Facts facts("joint");
    const auto anchors = anchors_of(frame, *joint);
    facts.add("Anchors", anchors ? pair_text(narrow((*anchors)[0])) + "\n" + pair_text(narrow((*anchors)[1]))
                                 : "not recorded");
    for (std::size_t i = 0; i < names_of(JointQuantity{}).size(); ++i) {
      const auto quantity = static_cast<JointQuantity>(i);
      const float value = value_of(frame, id, quantity);
      if (std::isnan(value)) continue;
      plots.push_back({.joint = id, .of_joint = quantity});
      const BodyState& second = *frame.state_of(joint->bodies[1]);
      if (quantity != JointQuantity::spin || second.has_velocity())
        facts.add(capitalised(label_of(quantity).text), number_text(value), colors().text,
                  label_of(quantity).help);
    }
  }
  draw_joint_settings(*joint);
  draw_plot_buttons(context, plots);
  if (!joint->can_drive() || !workspace.game.capabilities.motors || !workspace.editor.obstacle().empty())
    return;
  section(context, workspace.live.at_tip() ? "Change it" : "Change it, in a new branch from this tick");
  Facts facts("drive");
  facts.editor("Motor speed");
  if (double speed = joint->motor_on() ? joint->motor_speed : 0; numbers_box("##speed", {&speed, 1}))
    workspace.editor.act(Action{"motor"}.with("joint", static_cast<double>(raw(id))).with("speed", speed));
}

void draw_contact_point(const Context& context, const Contact& contact, BodyPair pair) {
  Facts facts("point");
  facts.add("At", pair_text(contact.point));
  if (contact.passes()) return facts.add("Normal", "none: the game let them pass");
  facts.add("Normal", pair_text(contact.a == pair.a ? contact.normal : -contact.normal), colors().text,
            "From the first body to the second.");
  if (traits_of(context.workspace().header()).logs_impulses || contact.normal_impulse != 0) {
    facts.add("Impulse", number_text(contact.normal_impulse), colors().text, "Along the normal.");
    facts.add("Friction", number_text(contact.tangent_impulse), colors().text,
              "The impulse across the normal.");
  }
  if (contact.separation != 0)
    facts.add(contact.separation < 0 ? "Overlap" : "Gap",
              length_text(std::abs(contact.separation), context.workspace().header()));
}

void inspect_contact(const Context& context, BodyPair pair) {
  constexpr int most_points = 20;
  Workspace& workspace = context.workspace();
  draw_ends(context, pair);
  std::vector<Plotted> plots;
  for (const Quantity quantity : {Quantity::contacts, Quantity::impulse, Quantity::penetration})
    plots.push_back({.body = pair.a, .quantity = quantity, .other = pair.b});
  draw_plot_buttons(context, plots);
  const Watch touch{.kind = Watch::Kind::touch, .body = pair.a, .other = pair.b};
  if (button(context, fmt::format("{} Previous touch", icons::step_back), false, "previous touch"))
    workspace.watches.find(touch, -1);
  same_line_if_fits(em(7));
  if (button(context, fmt::format("Next touch {}", icons::step_forward), false, "next touch"))
    workspace.watches.find(touch, 1);
  int count = 0;
  for (const Contact& contact : workspace.shown.frame().contacts) {
    if (BodyPair::of(contact) != pair || count == most_points) continue;
    section(context, fmt::format("Point {}", ++count));
    ImGui::PushID(count);
    draw_contact_point(context, contact, pair);
    ImGui::PopID();
  }
  if (count == 0)
    wrapped(fmt::format("They do not touch at tick {}.", workspace.shown.frame().tick), colors().muted);
}

}  // namespace

void draw_link_inspector(const Context& context, Link link) {
  Workspace& workspace = context.workspace();
  const auto* joint = std::get_if<JointId>(&link);
  const bool deselected =
      selection_heading(context, joint != nullptr ? capitalised(workspace.names.of(*joint)) : "Contact");
  joint != nullptr ? inspect_joint(context, *joint) : inspect_contact(context, std::get<BodyPair>(link));
  if (deselected) workspace.selection.select_body(std::nullopt);
}

}  // namespace tickscope::ui
