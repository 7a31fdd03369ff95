// How corrections are listed, drawn and framed.
#include <fmt/core.h>

#include "engine/analysis/prediction/findings.h"
#include "engine/analysis/screens/screen.h"
#include "ui/panels/findings/correction_panels.h"
#include "ui/panels/findings/finding_view.h"
#include "ui/panels/widgets.h"
#include "ui/render/correction_painter.h"

namespace tickscope::ui {
namespace {

ImU32 correction_color(const Finding& finding) {
  return finding.severity == Severity::fault ? colors().bad : colors().warning;
}

FindingView::Cell correction_distance_cell(const Context& context, const Finding& finding) {
  const std::optional<double> distance = misprediction_of(finding).distance();
  return {distance ? length_text(*distance, context.workspace().header()) : "-", colors().text};
}

std::vector<FindingView::Column> correction_list_columns() {
  return {{.title = "Time",
           .width = [](const FindingList&) { return em(3.1F); },
           .cell = time_cell,
           .before = [](const Finding& a, const Finding& b) { return a.id < b.id; },
           .sorted_at_first = true},
          {.title = "Player",
           .weight = 4,
           .cell =
               [](const Context& context, const Finding& finding) {
                 return body_cell(context, finding, finding.bodies[0], finding.subject_name);
               },
           .before = [](const Finding& a, const Finding& b) { return a.subject_name < b.subject_name; }},
          {.title = "Moved",
           .width = [](const FindingList&) { return em(4); },
           .cell = correction_distance_cell,
           .before = [](const Finding& a, const Finding& b) { return a.size < b.size; }},
          {.title = "Cause",
           .weight = 6.5F,
           .cell = [](const Context&,
                      const Finding& finding) { return cause_cell(finding, correction_color(finding)); },
           .before = [](const Finding& a, const Finding& b) { return a.cause < b.cause; }}};
}

std::string player_tooltip(const PlayerCorrections& player) {
  std::string lines = fmt::format("{}: {} of {} inputs", player.peer, player.count, player.inputs);
  for (const auto& [cause, count] : player.causes)
    lines += fmt::format("\n{}\u00d7 {}", count, correction_kind.label_of(name_of(cause)));
  return lines;
}

void draw_corrected_players(const Context& context, const CorrectionReport& report) {
  constexpr std::size_t most_rows = 6;
  const bool scrolls = report.players.size() > most_rows;
  if (!ImGui::BeginTable("players", 4, ImGuiTableFlags_PadOuterX | (scrolls ? ImGuiTableFlags_ScrollY : 0),
                         {0, scrolls ? em(9) : 0}))
    return;
  ImGui::TableSetupScrollFreeze(0, 1);
  ImGui::TableSetupColumn("Player", ImGuiTableColumnFlags_WidthStretch, 4);
  ImGui::TableSetupColumn("/min", ImGuiTableColumnFlags_WidthFixed, em(2.3F));
  ImGui::TableSetupColumn("Worst", ImGuiTableColumnFlags_WidthFixed, em(4));
  ImGui::TableSetupColumn("Mostly", ImGuiTableColumnFlags_WidthStretch, 6);
  ImGui::TableHeadersRow();
  for (const PlayerCorrections& player : report.players) {
    ImGui::TableNextColumn();
    row(static_cast<int>(&player - report.players.data()), player.peer, false);
    tooltip(player_tooltip(player));
    ImGui::TableNextColumn();
    text(fmt::format("{:.{}f}", player.per_minute(), player.per_minute() < 10 ? 1 : 0));
    ImGui::TableNextColumn();
    text(player.worst_distance ? length_text(*player.worst_distance, context.workspace().header()) : "-");
    ImGui::TableNextColumn();
    const char* cause = player.causes.empty() ? "" : name_of(player.causes.front().first);
    fitted(player.causes.empty() ? "-" : correction_kind.label_of(cause), colors().muted);
    tooltip(correction_kind.meaning_of(cause));
  }
  ImGui::EndTable();
  context.mark("corrected players");
}

void draw_correction_head(const Context& context, const FindingKind& /*kind*/) {
  CorrectionAnalysis& analysis = context.workspace().current().corrections;
  if (!analysis.applies()) return;
  draw_corrected_players(context, analysis.report());
  for (const std::string& note : analysis.report().unchecked)
    wrapped(fmt::format("{}  {}.", icons::warning, note), colors().warning);
  ImGui::SetNextItemWidth(em(5));
  if (double typed = analysis.tolerance; numbers_box("Tolerance", {&typed, 1}) && typed >= 0)
    analysis.tolerance = typed;
  tooltip("Numbers this close are equal. Type one and press Enter.");
  if (analysis.count() == 0) wrapped("Every prediction agreed with the server.", colors().good);
}

/// The body that was touched, where the client had it during that input.
void paint_touched(const Context& context, Canvas& canvas, const Misprediction& misprediction) {
  const auto* touched = std::get_if<prediction::Touched>(&misprediction.evidence);
  const Match& match = *context.workspace().current().match;
  const MatchPeer* client = match.find(misprediction.peer);
  if (touched == nullptr || !touched->other_id || client == nullptr) return;
  const Frame drawn = renumbered(client->recording.frame(misprediction.client_tick), *client, match.main());
  if (const BodyDef* other = drawn.def_of(*touched->other_id)) {
    const Pose& pose = drawn.state_of(other->id)->pose;
    paint_outline(canvas, *other, pose, screen_pen());
    canvas.label(widen(pose.position), 0,
                 context.workspace().names.of(other->id, other->name) + ", as the client had it",
                 colors().shooter_saw);
  }
}

std::vector<LegendEntry> paint_selected_correction(const Context& context, Canvas& canvas,
                                                   std::optional<int> /*pane*/) {
  const Workspace& workspace = context.workspace();
  SelectedCorrection& selected = *selected_correction(context);
  selected.follow(workspace.playhead.tick());
  const Misprediction& misprediction = misprediction_of(*workspace.selection.finding());
  const Frame& world = workspace.shown.picture().frame;
  Overlays overlays = context.view.overlays;
  overlays.names = false;
  paint_frame(canvas, world, overlays);
  auto legend =
      paint_correction(canvas, world, workspace.header(), misprediction, selected.table, selected.line());
  paint_touched(context, canvas, misprediction);
  return legend;
}

std::optional<FindingView::Fit> fit_correction(const Context& context, const Finding& finding,
                                               Framing framing) {
  if (framing == Framing::everything) return std::nullopt;
  const Bounds bounds = selected_correction(context)->table.bounds(context.workspace().shown.frame(),
                                                                   misprediction_of(finding));
  return bounds.empty() ? std::nullopt : std::optional(FindingView::Fit{bounds, 0.7});
}

}  // namespace

FindingView correction_view() {
  return {.kind = &correction_kind,
          .table = {.columns = correction_list_columns(),
                    .presets = {{"All", {}}, {"Mistakes", {.least = Severity::fault}}},
                    .all_subjects = "All players",
                    .draw_head = draw_correction_head,
                    .least_height_em = 8},
          .timeline = {.bar_of =
                           [](const Finding& finding) {
                             const bool fault = finding.severity == Severity::fault;
                             return BarStyle{correction_color(finding), fault ? 0.85 : 0.55, 1,
                                             fault ? 1 : 0};
                           }},
          .viewport = {.fit = fit_correction,
                       .paint_alone = paint_selected_correction,
                       .hint_when_away =
                           "A correction is selected. Page Down goes back to it, and Esc deselects it."},
          .inspect = draw_correction_inspector,
          .brief = [](const Context& context, const Finding& finding) {
            return FindingView::Brief{std::string(finding.subject_name),
                                      correction_distance_cell(context, finding)};
          }};
}

}  // namespace tickscope::ui
