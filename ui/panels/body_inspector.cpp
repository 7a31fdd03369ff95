#include <fmt/core.h>

#include "engine/model/logged_physics.h"
#include "engine/model/rounded.h"
#include "ui/panels/field_list.h"
#include "ui/panels/panels.h"
#include "ui/panels/widgets.h"

namespace tickscope::ui {
namespace {

constexpr std::size_t most_rows_listed = 40;

std::string shape_text(const Shape& shape, const LoggedMaterial& material) {
  std::string words = shape.kind == ShapeKind::box
                          ? fmt::format("{} by {}", number_text(shape.size.x), number_text(shape.size.y))
                      : shape.kind == ShapeKind::circle ? "radius " + number_text(shape.radius)
                                                        : fmt::format("{} points", shape.points.size());
  if (shape.is_capsule())
    words = number_text(length(shape.points.back() - shape.points.front())) + " between centres";
  if (is_rounded(shape)) words += ", radius " + number_text(shape.radius);
  if (!shape.part.empty()) words += ", hitbox " + shape.part;
  if (shape.is_one_sided()) words += ", one-sided";
  if (shape.sensor) return words + ", sensor";
  const char* lead = "\n";
  for (const auto& [name, value] : {std::pair{"density", material.density},
                                    {"friction", material.friction},
                                    {"restitution", material.restitution}}) {
    if (value) words += fmt::format("{}{} {}", std::exchange(lead, ", "), name, number_text(*value));
  }
  if (shape.filter != Filter{})
    words += fmt::format("\ncategory {:#x}, mask {:#x}, group {}", shape.filter.category, shape.filter.mask,
                         shape.filter.group);
  return words;
}

void draw_state(const Context& context, const BodyDef& body, const BodyState& state, const Traits& traits) {
  Facts facts("state");
  std::string kind = name_of(body.kind);
  for (const auto& [on, word] : {std::pair{state.is_asleep(), "asleep"},
                                 {body.bullet, "bullet"},
                                 {body.fixed_rotation, "fixed rotation"},
                                 {!body.enabled, "disabled"},
                                 {!body.rewind, "not rewound"}}) {
    if (on) kind.append(", ").append(word);
  }
  facts.add("Id", body.id_text());
  facts.add("Kind", kind);
  if (!body.team.name.empty()) facts.add("Team", body.team.name, color_of(body));
  const LoggedMass mass = logged_mass(body, traits);
  if (const Vec2 center = mass.center.value_or(Vec2{}); mass.mass)
    facts.add("Mass",
              number_text(*mass.mass) + (center != Vec2{} ? ", centred at " + pair_text(center) : ""));
  if (mass.inertia) facts.add("Inertia", number_text(*mass.inertia));
  facts.add("Position", pair_text(state.pose.position), is_finite(state.pose) ? colors().text : colors().bad);
  facts.add("Angle", number_text(state.pose.angle) + " rad");
  facts.add("Velocity", state.has_velocity() ? pair_text(state.velocity) : "not recorded");
  if (!state.has_velocity()) return;
  facts.add("Speed", context.workspace().header().units_per_meter == 1
                         ? number_text(length(state.velocity)) + " m/s"
                         : number_text(length(state.velocity)) + " units/s");
  facts.add("Spin", number_text(state.spin) + " rad/s");
}

/// True when Enter is pressed in it.
bool number_box(Facts& facts, const char* name, std::span<double> values) {
  facts.editor(name);
  return numbers_box(fmt::format("##{}", name).c_str(), values);
}

std::optional<Action> draw_changes(const Context& context, const BodyDef& body, BodyState state) {
  std::optional<Action> action;
  Facts facts("change");
  for (const auto& [name, verb, now] : {std::tuple{"Position", "set_position", state.pose.position},
                                        {"Velocity", "set_velocity", state.velocity}}) {
    std::array<double, 2> value{now.x, now.y};
    if (number_box(facts, name, value)) action = Action{verb}.with("value", narrow({value[0], value[1]}));
    context.mark(verb);
  }
  for (const auto& [name, key, field] : {std::tuple{"Density", "density", &Shape::density},
                                         {"Friction", "friction", &Shape::friction},
                                         {"Restitution", "restitution", &Shape::restitution}}) {
    double value = body.shapes.empty() ? 0 : body.shapes[0].*field;
    if (number_box(facts, name, {&value, 1})) action = Action{"set_body"}.with(key, value);
  }
  facts.editor("Bullet");
  if (bool bullet = body.bullet; ImGui::Checkbox("##bullet", &bullet))
    action = Action{"set_body"}.with("bullet", bullet);
  facts.editor("");
  if (button(context, fmt::format("{}  Delete", icons::trash), false, "delete body"))
    action = Action{"delete"};
  return action ? std::optional(std::move(*action).with("body", body.id)) : std::nullopt;
}

/// As `Frame::label_of`, which knows no written id for a body that is not in the frame.
std::string label_in(const Context& context, const Frame& frame, BodyId id) {
  return frame.def_of(id) != nullptr ? frame.label_of(id)
                                     : "body " + context.workspace().current().recording().ids().text(id);
}

std::optional<Action> draw_joints(const Context& context, const Frame& frame, BodyId id, bool can_drive) {
  std::vector<JointRef> joints;
  std::ranges::copy_if(frame.layout->joints, std::back_inserter(joints),
                       [&](const JointRef& joint) { return joint->touches(id); });
  if (joints.empty()) return std::nullopt;
  section(context, fmt::format("Joints ({})", joints.size()));
  joints.resize(std::min(joints.size(), most_rows_listed));
  std::optional<Action> action;
  Facts facts("joints");
  for (const JointRef& joint : joints) {
    facts.add(fmt::format("{} {}", name_of(joint->type),
                          context.workspace().current().recording().ids().text(joint->id)),
              "to " + frame.label_of(joint->bodies[joint->bodies[0] == id ? 1 : 0]));
    if (!can_drive || !joint->can_drive()) continue;
    ImGui::PushID(static_cast<int>(raw(joint->id)));
    double speed = joint->motor_on() ? joint->motor_speed : 0;
    if (number_box(facts, "  motor speed", {&speed, 1}))
      action = Action{"motor"}.with("joint", static_cast<double>(raw(joint->id))).with("speed", speed);
    ImGui::PopID();
  }
  return action;
}

void draw_contacts(const Context& context, const Frame& frame, BodyId id, const Traits& traits) {
  std::vector<Contact> contacts;
  std::ranges::copy_if(frame.contacts, std::back_inserter(contacts),
                       [&](const Contact& contact) { return contact.a == id || contact.b == id; });
  if (contacts.empty()) return;
  section(context, fmt::format("Contact points ({})", contacts.size()));
  contacts.resize(std::min(contacts.size(), most_rows_listed));
  Facts facts("contacts");
  for (const Contact& contact : contacts) {
    std::string words = fmt::format("at {}\nnormal {}", pair_text(contact.point),
                                    pair_text(contact.a == id ? -contact.normal : contact.normal));
    // A row may stop after its normal.
    if (traits.logs_impulses || contact.normal_impulse != 0)
      words += "\nimpulse " + number_text(contact.normal_impulse);
    facts.add(label_in(context, frame, contact.a == id ? contact.b : contact.a), words);
  }
}

}  // namespace

void draw_body_inspector(const Context& context) {
  Workspace& workspace = context.workspace();
  const Frame& frame = workspace.shown.frame();
  const std::optional<BodyId> id = workspace.selection.body();
  if (!id) {
    wrapped(workspace.current().notes().shots.empty()
                ? "Click a body in the viewport or the list to inspect it."
                : "Click a shot in the list or on the timeline to see why it hit or missed. N goes to the "
                  "next disputed one.\n\nClick a body to inspect it.",
            colors().muted);
    return;
  }
  heading(context, label_in(context, frame, *id));
  const LayoutBody* found = frame.layout->find(*id);
  if (found == nullptr) {
    wrapped(fmt::format("It does not exist at tick {}. It stays selected while you scrub.", frame.tick),
            colors().muted);
    return;
  }
  const BodyRef body = found->def;
  const BodyState state = *frame.state_of(*id);
  const Traits traits = traits_of(workspace.header());
  draw_state(context, *body, state, traits);
  draw_field_list(context, id);
  draw_body_history(context, *id);
  section(context, fmt::format("Shapes ({})", body->shapes.size()));
  {
    Facts facts("shapes");
    for (std::size_t i = 0; i < std::min(body->shapes.size(), most_rows_listed); ++i)
      facts.add(kind_name(body->shapes[i]),
                shape_text(body->shapes[i], logged_material(*body, body->shapes[i], traits)));
  }
  const bool editable = workspace.editor.obstacle().empty();
  std::optional<Action> action =
      draw_joints(context, frame, *id, editable && workspace.game.capabilities.motors);
  if (editable) {
    section(context, workspace.live.at_tip() ? "Change it" : "Change it, in a new branch from this tick");
    if (auto change = draw_changes(context, *body, state)) action = std::move(change);
  }
  draw_contacts(context, frame, *id, traits);
  if (action) workspace.editor.act(std::move(*action));
}

}  // namespace tickscope::ui
