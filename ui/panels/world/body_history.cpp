// The part of a body's inspector that looks across time: what changed, what acted on it, and what to plot.
#include <fmt/core.h>

#include <cmath>
#include <numbers>

#include "ui/model/labels.h"
#include "ui/panels/panels.h"
#include "ui/panels/widgets.h"

namespace tickscope::ui {
namespace {

std::string touching(const Frame& frame, const Frame& other, BodyId id, const BodyNames& all_names) {
  const auto partner = [&](const Contact& contact) {
    return contact.a == id   ? std::optional(contact.b)
           : contact.b == id ? std::optional(contact.a)
                             : std::nullopt;
  };
  std::string names;
  std::vector<BodyId> named;
  for (const Contact& contact : frame.contacts) {
    const auto body = partner(contact);
    if (!body || std::ranges::count(named, *body) > 0 ||
        std::ranges::count(other.contacts, body, partner) > 0)
      continue;
    named.push_back(*body);
    names.append(names.empty() ? "" : ", ").append(all_names.of(*body));
  }
  return names;
}

void add_changes(Facts& facts, const Frame& before, const Frame& now, BodyId id, const BodyNames& names) {
  const LayoutBody& body = *now.layout->find(id);
  const LayoutBody* earlier = before.layout->find(id);
  if (earlier == nullptr || earlier->born != body.born) {
    facts.add("Life", "spawned");
    return;
  }
  const BodyState& was = *before.state_of(id);
  const BodyState& is = *now.state_of(id);
  facts.add(earlier->jumped != body.jumped ? "Teleported" : "Moved",
            pair_text(is.pose.position - was.pose.position));
  if (is.pose.angle != was.pose.angle)
    facts.add(
        "Turned",
        number_text(std::remainder(is.pose.angle - was.pose.angle, 2 * std::numbers::pi_v<float>)) + " rad");
  const bool has_velocities = is.has_velocity() && was.has_velocity();
  if (has_velocities && is.velocity != was.velocity)
    facts.add("Velocity by", pair_text(is.velocity - was.velocity));
  if (has_velocities && is.spin != was.spin) facts.add("Spin by", number_text(is.spin - was.spin));
  if (is.is_asleep() != was.is_asleep()) facts.add("Sleep", is.is_asleep() ? "fell asleep" : "woke");
  if (*earlier->def != *body.def)
    facts.add("Definition", earlier->def->shapes != body.def->shapes ? "new shapes" : "new settings");
  if (const std::string met = touching(now, before, id, names); !met.empty()) facts.add("Met", met);
  if (const std::string left = touching(before, now, id, names); !left.empty()) facts.add("Left", left);
}

/// An action keeps its `body` as the game wrote it.
bool names_body(const Action& action, BodyId id, const IdTable& ids) {
  const Key* written = ids.alias_of(raw(id));
  if (written == nullptr) return action.is_about(id);
  const auto body = action.params.values().find("body");
  if (body == action.params.values().end()) return false;
  if (written->is_string) return body->second == Params::Value(written->text);
  const auto* number = std::get_if<double>(&body->second);
  return number != nullptr ? fmt::format("{:.0f}", *number) == written->text
                           : body->second == Params::Value(RawJson{written->text});
}

}  // namespace

void draw_plot_buttons(const Context& context, std::span<const Plotted> plots) {
  Workspace& workspace = context.workspace();
  section(context, "Plot");
  for (const Plotted& what : plots) {
    const Label label = what.joint ? label_of(what.of_joint) : label_of(what.quantity);
    const std::string words(label.text);
    if (&what != plots.data()) same_line_if_fits(ImGui::CalcTextSize(words.c_str()).x + em(1));
    const std::string name =
        fmt::format("plot {}", what.joint ? name_of(what.of_joint) : name_of(what.quantity));
    if (button(context, words, workspace.plots.pinned(what), name)) workspace.pins.toggle(what);
    tooltip(label.help);
  }
}

void draw_body_history(const Context& context, BodyId id) {
  Workspace& workspace = context.workspace();
  const Frame& now = workspace.shown.frame();
  const Recording& recording = workspace.current().recording();
  std::vector<Plotted> plots;
  for (std::size_t i = 0; i < names_of(Quantity{}).size(); ++i) {
    const auto quantity = static_cast<Quantity>(i);
    // A row that is only a pose does not say whether the body sleeps.
    if (quantity != Quantity::asleep || now.state_of(id)->has_velocity()) plots.push_back({id, quantity});
  }
  draw_plot_buttons(context, plots);
  // During playback these rows would come and go at every frame, and shake all that is under them.
  if (workspace.playhead.playing() || !recording.ticks().contains(now.tick - 1)) return;
  section(context, fmt::format("Since tick {}", now.tick - 1));
  Facts facts("changes");
  add_changes(facts, recording.foreground(now.tick - 1, Detail::contacts), now, id, workspace.names);
  for (const Action& action : workspace.current().notes().inputs.at(now.tick - 1)) {
    const auto joint = action.params.values().find("joint");
    const auto drives = [&](const JointRef& own) {
      return own->touches(id) && joint->second == Params::Value(static_cast<double>(raw(own->id)));
    };
    if (names_body(action, id, recording.ids()) ||
        (joint != action.params.values().end() && std::ranges::any_of(now.layout->joints, drives)))
      facts.add("Action", std::string(label_of_verb(action.verb).text), colors().accent, action_text(action));
  }
}

}  // namespace tickscope::ui
