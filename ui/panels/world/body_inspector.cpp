#include <fmt/core.h>

#include <map>

#include "engine/model/logged_physics.h"
#include "engine/model/rounded.h"
#include "ui/model/labels.h"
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
  context.mark("bullet");
  facts.editor("");
  if (button(context, fmt::format("{}  Delete", icons::trash), false, "delete body"))
    action = Action{"delete"};
  return action ? std::optional(std::move(*action).with("body", body.id)) : std::nullopt;
}

/// A click on one selects it.
void draw_links(const Context& context, const char* title,
                const std::vector<std::pair<Link, std::string>>& links) {
  if (links.empty()) return;
  section(context, fmt::format("{} ({})", title, links.size()));
  ImGui::PushID(title);
  for (std::size_t i = 0; i < std::min(links.size(), most_rows_listed); ++i) {
    if (row(static_cast<int>(i), links[i].second, false, colors().accent))
      context.workspace().selection.select_link(links[i].first);
    context.mark(fmt::format("{} {}", title, i));
  }
  ImGui::PopID();
}

void draw_joints(const Context& context, const Frame& frame, BodyId id) {
  const BodyNames& names = context.workspace().names;
  std::vector<std::pair<Link, std::string>> links;
  for (const JointRef& joint : frame.layout->joints) {
    if (joint->touches(id))
      links.emplace_back(joint->id, fmt::format("{}, to {}", names.of(joint->id),
                                                names.of(joint->bodies[joint->bodies[0] == id ? 1 : 0])));
  }
  draw_links(context, "Joints", links);
}

void draw_contacts(const Context& context, const Frame& frame, BodyId id, const Traits& traits) {
  std::map<BodyId, float> impulses;
  for (const Contact& contact : frame.contacts) {
    if (contact.a == id || contact.b == id)
      impulses[contact.a == id ? contact.b : contact.a] += contact.normal_impulse;
  }
  std::vector<std::pair<Link, std::string>> links;
  links.reserve(impulses.size());
  for (const auto& [other, impulse] : impulses) {
    // A row may stop after its normal.
    links.emplace_back(BodyPair::of(id, other),
                       context.workspace().names.of(other) +
                           (traits.logs_impulses || impulse != 0 ? ", impulse " + number_text(impulse) : ""));
  }
  draw_links(context, "Contacts", links);
}

}  // namespace

void draw_body_inspector(const Context& context) {
  Workspace& workspace = context.workspace();
  const Frame& frame = workspace.shown.frame();
  const std::optional<BodyId> id = workspace.selection.body();
  if (!id) {
    wrapped(workspace.current().notes().shots.empty()
                ? "Click a body, a joint or a contact to inspect it, or drag a box around several bodies. A "
                  "right click offers more."
                : "Click a shot in the list or on the timeline to see why it hit or missed. N goes to the "
                  "next disputed one.\n\nClick a body to inspect it, or drag a box around several. A right "
                  "click offers more.",
            colors().muted);
    return;
  }
  heading(context, workspace.names.of(*id));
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
      facts.add(shape_label(body->shapes[i]),
                shape_text(body->shapes[i], logged_material(*body, body->shapes[i], traits)));
  }
  draw_joints(context, frame, *id);
  std::optional<Action> action;
  if (workspace.editor.obstacle().empty()) {
    section(context, workspace.live.at_tip() ? "Change it" : "Change it, in a new branch from this tick");
    action = draw_changes(context, *body, state);
  }
  draw_contacts(context, frame, *id, traits);
  if (action) workspace.editor.act(std::move(*action));
}

}  // namespace tickscope::ui
