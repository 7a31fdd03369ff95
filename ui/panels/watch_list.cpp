// The watches, to add, edit and search with.
#include <fmt/core.h>

#include "ui/panels/panels.h"
#include "ui/panels/widgets.h"

namespace tickscope::ui {
namespace {

constexpr std::array conditions{"goes faster than", "touches", "enters a region", "wakes", "spawns"};

/// An id to type, or empty for any body.
void body_box(const char* id, std::optional<BodyId>& body) {
  std::array<char, 11> digits{};
  if (body) fmt::format_to(digits.data(), "{}", *body);
  if (!ImGui::InputTextWithHint(id, "any", digits.data(), digits.size(), ImGuiInputTextFlags_CharsDecimal))
    return;
  body = digits[0] == 0 ? std::nullopt
                        : std::optional(static_cast<BodyId>(std::strtoul(digits.data(), nullptr, 10)));
}

void draw_fields(const Context& context, Watch& watch) {
  Facts facts("watch");
  facts.editor("When body");
  body_box("##body", watch.body);
  facts.editor("");
  int kind = raw(watch.kind);
  choice("##kind", kind, conditions.size(), [](int i) { return conditions[i]; });
  watch.kind = static_cast<Watch::Kind>(kind);
  if (watch.kind == Watch::Kind::speed) {
    facts.editor("Speed");
    ImGui::InputDouble("##speed", &watch.speed, 0, 0, "%g");
    context.mark("watch speed");
  } else if (watch.kind == Watch::Kind::touch) {
    facts.editor("Body");
    body_box("##other", watch.other);
  } else if (watch.kind == Watch::Kind::enter) {
    for (const auto& [name, corner] :
         {std::pair{"Least x, y", &watch.region.low}, {"Most x, y", &watch.region.high}}) {
      facts.editor(name);
      std::array values{corner->x, corner->y};
      if (ImGui::InputFloat2(fmt::format("##{}", name).c_str(), values.data(), "%g"))
        *corner = {values[0], values[1]};
    }
  }
}

}  // namespace

void draw_watch_list(const Context& context) {
  Workspace& workspace = context.workspace();
  if (button(context, "Add a watch")) {
    const BodyState* state =
        workspace.selection.body() ? workspace.shown.frame().state_of(*workspace.selection.body()) : nullptr;
    const auto meter = static_cast<float>(workspace.header().units_per_meter);
    Watch watch{.body = workspace.selection.body(), .speed = 10.0 * meter};
    watch.region.add(state != nullptr && is_finite(state->pose) ? state->pose.position : Vec2{}, 2 * meter);
    workspace.watches.all.push_back(watch);
  }
  wrapped(
      "A watch pauses live play at the tick in which its condition turns true, and finds such ticks in a "
      "recording.",
      colors().muted);
  for (std::size_t i = 0; i < workspace.watches.all.size(); ++i) {
    ImGui::PushID(static_cast<int>(i));
    ImGui::Separator();
    draw_fields(context, workspace.watches.all[i]);
    if (button(context, fmt::format("{} Previous", icons::step_back), false,
               fmt::format("find previous {}", i)))
      workspace.watches.find(workspace.watches.all[i], -1);
    ImGui::SameLine();
    if (button(context, fmt::format("Next {}", icons::step_forward), false, fmt::format("find next {}", i)))
      workspace.watches.find(workspace.watches.all[i], 1);
    ImGui::SameLine();
    if (button(context, icons::trash, false, fmt::format("delete watch {}", i)))
      workspace.watches.all.erase(workspace.watches.all.begin() + static_cast<std::ptrdiff_t>(i));
    ImGui::PopID();
  }
}

}  // namespace tickscope::ui
