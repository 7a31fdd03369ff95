#include <fmt/core.h>

#include "ui/panels/panels.h"
#include "ui/panels/widgets.h"

namespace tickscope::ui {
namespace {

void draw_thresholds(const Context& context, Take& take) {
  if (!ImGui::TreeNodeEx("Thresholds", ImGuiTreeNodeFlags_NoTreePushOnOpen)) return;
  GlitchThresholds thresholds = take.thresholds();
  for (const GlitchThresholds::Field& threshold : GlitchThresholds::fields()) {
    ImGui::SetNextItemWidth(em(5));
    double& value = thresholds.*threshold.value;
    const bool entered = numbers_box(threshold.name, {&value, 1});
    tooltip(fmt::format("In {}. Type a number and press Enter.", threshold.unit));
    if (entered && value > 0) take.set_thresholds(thresholds);
  }
  if (button(context, "Back to the usual ones")) take.set_thresholds({});
}

void draw_rows(const Context& context, const std::vector<Glitch>& glitches) {
  Session& session = context.session;
  if (!ImGui::BeginTable("glitches", 3,
                         ImGuiTableFlags_ScrollY | ImGuiTableFlags_RowBg | ImGuiTableFlags_PadOuterX,
                         {0, std::max(ImGui::GetContentRegionAvail().y, em(8))}))
    return;
  ImGui::TableSetupScrollFreeze(0, 1);
  ImGui::TableSetupColumn(
      "Tick", ImGuiTableColumnFlags_WidthFixed,
      ImGui::CalcTextSize(fmt::format("{}", std::max(glitches.back().tick, Tick{1000})).c_str()).x +
          em(0.3F));
  ImGui::TableSetupColumn("Kind", ImGuiTableColumnFlags_WidthFixed, em(7));
  ImGui::TableSetupColumn("Bodies", ImGuiTableColumnFlags_WidthStretch);
  ImGui::TableHeadersRow();
  ImGuiListClipper clipper;
  for (clipper.Begin(static_cast<int>(glitches.size())); clipper.Step();) {
    for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
      const Glitch& glitch = glitches[i];
      ImGui::TableNextColumn();
      if (row(i, fmt::format("{}", glitch.tick), session.glitch() && session.glitch()->id == glitch.id,
              colors().muted))
        session.select_glitch(glitch);
      context.mark(fmt::format("glitch {}", glitch.id));
      ImGui::TableNextColumn();
      text(name_of(glitch.kind), colors().glitch);
      ImGui::TableNextColumn();
      std::string bodies;
      for (std::size_t k = 0; k < std::min<std::size_t>(glitch.bodies.size(), 6); ++k)
        bodies += fmt::format("{}{}", k > 0 ? ", " : "", session.frame().label_of(glitch.bodies[k]));
      text(shortened_text(bodies, ImGui::GetContentRegionAvail().x));
    }
  }
  ImGui::EndTable();
}

}  // namespace

void draw_glitch_list(const Context& context) {
  Take& take = context.session.take();
  draw_thresholds(context, take);
  if (!take.glitches()) {
    wrapped(context.session.live() != nullptr ? "Pause, and the recording so far is searched for glitches."
                                              : "Looking for glitches...",
            colors().muted);
    return;
  }
  const GlitchReport& report = *take.glitches();
  if (report.glitches.empty())
    wrapped("No glitch was found. To stop on a condition of your own, use the Watch tab.", colors().muted);
  if (!report.unchecked.empty() &&
      ImGui::TreeNodeEx("Not checked in this recording", ImGuiTreeNodeFlags_NoTreePushOnOpen)) {
    for (const std::string& reason : report.unchecked) wrapped(reason, colors().muted);
  }
  if (!report.glitches.empty()) draw_rows(context, report.glitches);
}

void draw_glitch_summary(const Context& context) {
  constexpr double budget_seconds = 60;
  Session& session = context.session;
  const Glitch glitch = *session.glitch();
  heading(context,
          fmt::format("{}, {}", name_of(glitch.kind),
                      glitch.tick == glitch.end_tick
                          ? fmt::format("tick {}", glitch.tick)
                          : fmt::format("ticks {} to {}", glitch.tick, glitch.end_tick)),
          colors().glitch);
  wrapped((glitch.message.starts_with("the ") ? "T" + glitch.message.substr(1) : glitch.message) + ".");
  const std::string obstacle = session.document()->branch_obstacle();
  ImGui::BeginDisabled(!obstacle.empty());
  if (button(context, "Shrink it", true)) session.shrink(glitch, budget_seconds);
  tooltip(obstacle.empty()
              ? "Spends up to a minute removing what this glitch does not need, and opens what is left."
              : obstacle);
  if (obstacle.empty() && session.header().scene->game.name == "sandbox") {
    ImGui::SameLine();
    if (button(context, "Export as C++...")) context.view.file_dialog = FilePurpose::cpp;
    tooltip("One file that needs only Box2D and shows this glitch, for a bug report.");
  }
  ImGui::EndDisabled();
  ImGui::Separator();
}

}  // namespace tickscope::ui
