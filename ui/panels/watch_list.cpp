// The watches, to add, edit and search with.
#include <fmt/core.h>

#include "ui/panels/panels.h"
#include "ui/panels/widgets.h"

namespace tickscope::ui {
namespace {

constexpr std::array conditions{"goes faster than", "touches",    "enters a region", "wakes",
                                "spawns",           "has a field"};
constexpr std::array field_tests{"changes", "becomes", "rises above", "falls below"};

void draw_field_condition(const Context& context, Facts& facts, Watch& watch) {
  FieldCondition& field = watch.field;
  facts.editor("Field");
  text_box("##field", "its name", field.name);
  context.mark("watch field name");
  facts.editor("");
  int test = raw(field.test);
  choice("##test", test, field_tests.size(), [](int i) { return field_tests[i]; });
  context.mark("watch test");
  field.test = static_cast<FieldCondition::Test>(test);
  if (field.test != FieldCondition::Test::changes) {
    facts.editor("Value");
    if (field.test == FieldCondition::Test::equals) {
      text_box("##wanted", "a number, text, true or false", field.wanted);
    } else {
      ImGui::InputDouble("##bound", &field.bound, 0, 0, "%.16g");
    }
    context.mark("watch value");
  }
  if (!watch.typed_body.empty()) return;
  facts.editor("");
  ImGui::Checkbox("Only the world's", &watch.only_world);
}

void draw_condition(const Context& context, Watch& watch) {
  Facts facts("watch");
  facts.editor("When body");
  const bool of_field = watch.kind == Watch::Kind::field;
  text_box("##body",
           !of_field          ? "any"
           : watch.only_world ? "the world"
                              : "any, or the world",
           watch.typed_body);
  context.mark("watch body");
  facts.editor("");
  int kind = raw(watch.kind);
  choice("##kind", kind, conditions.size(), [](int i) { return conditions[i]; });
  context.mark("watch kind");
  watch.kind = static_cast<Watch::Kind>(kind);
  if (watch.kind == Watch::Kind::speed) {
    facts.editor("Speed");
    ImGui::InputDouble("##speed", &watch.speed, 0, 0, "%g");
    context.mark("watch speed");
  } else if (watch.kind == Watch::Kind::touch) {
    facts.editor("Body");
    text_box("##other", "any", watch.typed_other);
  } else if (watch.kind == Watch::Kind::field) {
    draw_field_condition(context, facts, watch);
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
    workspace.watches.add(watch);
  }
  wrapped(
      "A watch pauses live play at the tick in which its condition turns true, and finds such ticks in a "
      "recording.",
      colors().muted);
  for (std::size_t i = 0; i < workspace.watches.all.size(); ++i) {
    ImGui::PushID(static_cast<int>(i));
    ImGui::Separator();
    draw_condition(context, workspace.watches.all[i]);
    const std::string problem = workspace.watches.read_typed(workspace.watches.all[i]);
    if (!problem.empty()) wrapped(problem, colors().warning);
    ImGui::BeginDisabled(!problem.empty());
    if (button(context, fmt::format("{} Previous", icons::step_back), false,
               fmt::format("find previous {}", i)))
      workspace.watches.find(workspace.watches.all[i], -1);
    ImGui::SameLine();
    if (button(context, fmt::format("Next {}", icons::step_forward), false, fmt::format("find next {}", i)))
      workspace.watches.find(workspace.watches.all[i], 1);
    ImGui::EndDisabled();
    ImGui::SameLine();
    if (button(context, icons::trash, false, fmt::format("delete watch {}", i)))
      workspace.watches.all.erase(workspace.watches.all.begin() + static_cast<std::ptrdiff_t>(i));
    ImGui::PopID();
  }
}

}  // namespace tickscope::ui
