#include "ui/model/labels.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "engine/analysis/glitches/findings.h"
#include "engine/model/rounded.h"
#include "engine/platform/text.h"

namespace tickscope::ui {

Label label_of(Quantity quantity) {
  constexpr auto labels =
      std::to_array<Label>({{"x", "Its position along x."},
                            {"y", "Its position along y."},
                            {"angle", "Its angle, in radians."},
                            {"x speed", "Its velocity along x."},
                            {"y speed", "Its velocity along y."},
                            {"speed", "The length of its velocity."},
                            {"spin", "How fast it turns, in radians a second."},
                            {"asleep", "1 while the engine has it asleep."},
                            {"contacts", "The number of points that touch."},
                            {"impulse", "The sum of the contacts' impulses along their normals."},
                            {"penetration", "The deepest overlap at any contact."}});
  static_assert(labels.size() == names_of(Quantity{}).size());
  return labels[raw(quantity)];
}

Label label_of(JointQuantity quantity) {
  constexpr auto labels = std::to_array<Label>(
      {{"anchor distance", "Between its two anchors. For a hinge or a weld, that is its error."},
       {"travel", "How far the second body is along the joint's axis."},
       {"angle", "The second body's angle less the first's, in radians from the reference angle."},
       {"spin", "How fast the bodies turn against each other, in radians a second."}});
  static_assert(labels.size() == names_of(JointQuantity{}).size());
  return labels[raw(quantity)];
}

Label label_of(TimeSource time) {
  constexpr auto labels = std::to_array<Label>(
      {{"The shooter's view", "Rewinds to the time that the client says it was drawing."},
       {"The full round trip", "Rewinds by the round trip and the interpolation delay."},
       {"Half the round trip",
        "Rewinds by half the round trip and the interpolation delay, which is too little."},
       {"No rewind", "Tests the world as it stands when the shot arrives."}});
  static_assert(labels.size() == names_of(TimeSource{}).size());
  return labels[raw(time)];
}

std::string shape_label(const Shape& shape) {
  std::string name = kind_name(shape);
  std::ranges::replace(name, '_', ' ');
  return name;
}

Label label_of_verb(std::string_view verb) {
  constexpr auto labels = std::to_array<std::pair<std::string_view, Label>>(
      {{"impulse", {"Push", "Gives a body an impulse."}},
       {"force", {"Force", "Applies a force for one step."}},
       {"torque", {"Torque", "Applies a torque for one step."}},
       {"jump", {"Jump", "Sends a body upward."}},
       {"set_position", {"Move", "Puts a body somewhere else."}},
       {"set_velocity", {"New velocity", "Sets a body's velocity."}},
       {"set_body", {"New settings", "Changes a body's kind or material."}},
       {"set_gravity", {"New gravity", "Sets the world's gravity."}},
       {"set_iterations", {"New iterations", "Sets the solver's iterations."}},
       {"spawn", {"New body", "Adds a body."}},
       {"delete", {"Delete", "Removes a body and its joints."}},
       {"motor", {"Motor", "Drives a joint's motor."}},
       {"link", {"New link", "Changes the simulated network."}},
       {"control", {"Controls", "A player's keys and aim."}},
       {"grab", {"Grab", "Takes hold of a body."}},
       {"drag", {"Drag", "Moves the point that holds a body."}},
       {"release", {"Release", "Lets go of a body or a player."}}});
  const auto found = std::ranges::find(labels, verb, [](const auto& entry) { return entry.first; });
  return found != labels.end() ? found->second : Label{verb.empty() ? "Action" : verb, ""};
}

std::string label_of_parameter(std::string key) {
  for (const auto& [from, to] : {std::pair<std::string_view, std::string_view>{"rtt", "round trip"},
                                 {"interp", "interpolation"},
                                 {"_hz", "s a second"},
                                 {"_ms", ", ms"}}) {
    if (const std::size_t at = key.find(from); at != std::string::npos) key.replace(at, from.size(), to);
  }
  std::ranges::replace(key, '_', ' ');
  return key;
}

std::string_view label_of_inferred(std::string_view field) {
  constexpr auto labels = std::to_array<std::pair<std::string_view, std::string_view>>(
      {{"view_ms", "the shooter's view time"},
       {"used_ms", "the server's time"},
       {"tested_ms", "the server's time"},
       {"server.used_ms", "the server's time"},
       {"rtt_ms", "the round trip"},
       {"interp_ms", "the interpolation delay"},
       {"width", "the ray's width"},
       {"server.shapes", "the server's hitboxes"},
       {"server.poses", "the server's poses"},
       {"server.absent", "the bodies that the server left out"},
       {"policy.parts", "the ranking of hitboxes"},
       {"mask", "the shapes that it can hit"},
       {"ignore", "the bodies that it passes through"},
       {"client.path", "the shooter's flight"}});
  const auto found = std::ranges::find(labels, field, [](const auto& entry) { return entry.first; });
  return found != labels.end() ? found->second : field;
}

std::string policy_text(const Policy& policy) {
  std::string text(label_of(policy.time).text);
  if (policy.time == TimeSource::none) return text;
  text += fmt::format(", at most {:g} ms", policy.max_rewind_ms);
  if (policy.history_ms != Policy().history_ms)
    text += fmt::format(", a history of {:g} ms", policy.history_ms);
  if (policy.tolerance_ms != Policy().tolerance_ms)
    text += fmt::format(", a tolerance of {:g} ms", policy.tolerance_ms);
  if (policy.offset_ms != 0) text += fmt::format(", an offset of {:g} ms", policy.offset_ms);
  if (!policy.parts.empty()) text += fmt::format(", ranking {}", fmt::join(policy.parts, " over "));
  return text;
}

std::string with_glitch_labels(std::string text) {
  for (const FindingKind::Cause& kind : glitch_kind.causes) {
    if (const std::size_t at = text.find(kind.name); at < text.find(':'))
      text.replace(at, kind.name.size(),
                   at == 0 ? std::string(kind.label) : ascii_lower(std::string(kind.label)));
  }
  return text;
}

}  // namespace tickscope::ui
