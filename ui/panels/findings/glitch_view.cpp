// How glitches are listed, drawn, framed and inspected.
#include <fmt/core.h>

#include "engine/analysis/glitches/findings.h"
#include "ui/model/labels.h"
#include "ui/panels/findings/cure_list.h"
#include "ui/panels/findings/finding_view.h"
#include "ui/panels/menus/user_commands.h"
#include "ui/panels/widgets.h"
#include "ui/render/framing.h"

namespace tickscope::ui {
namespace {

FindingView::Cell glitch_bodies_cell(const Context& context, const Finding& glitch) {
  std::string bodies;
  for (std::size_t k = 0; k < std::min<std::size_t>(glitch.bodies.size(), 6); ++k)
    bodies += fmt::format("{}{}", k > 0 ? ", " : "", context.workspace().names.of(glitch.bodies[k]));
  return {bodies, colors().text};
}

std::vector<FindingView::Column> glitch_columns() {
  return {{.title = "Tick",
           .width =
               [](const FindingList& all) {
                 return digits_width(raw(std::max(start_of(all.all().back()), Tick{1000}))) + em(0.3F);
               },
           .cell =
               [](const Context&, const Finding& glitch) {
                 return FindingView::Cell{fmt::format("{}", start_of(glitch)), colors().muted};
               }},
          {.title = "Kind",
           .width = [](const FindingList&) { return em(6.5F); },
           .cell = [](const Context&, const Finding& glitch) { return cause_cell(glitch, colors().glitch); }},
          {.title = "Bodies", .cell = glitch_bodies_cell}};
}

void draw_thresholds(const Context& context, GlitchSearch& search) {
  if (!ImGui::TreeNodeEx("Thresholds", ImGuiTreeNodeFlags_NoTreePushOnOpen)) return;
  GlitchThresholds thresholds = search.thresholds();
  for (const GlitchThresholds::Field& threshold : GlitchThresholds::fields()) {
    if (threshold.of_picture && !context.workspace().current().pictures.has_clients()) continue;
    ImGui::SetNextItemWidth(em(5));
    double& value = thresholds.*threshold.value;
    const bool entered = numbers_box(
        fmt::format("{}{}{}", threshold.label, *threshold.unit != 0 ? ", " : "", threshold.unit).c_str(),
        {&value, 1});
    tooltip(fmt::format("{} Type a number and press Enter.", threshold.help));
    if (entered && value > 0) search.set_thresholds(thresholds);
  }
  if (button(context, "Back to the usual ones")) search.set_thresholds({});
}

void draw_glitch_search(const Context& context, const FindingKind& /*kind*/) {
  GlitchSearch& search = context.workspace().current().glitches;
  draw_thresholds(context, search);
  if (!search.complete()) {
    wrapped(context.workspace().document.live_play() != nullptr
                ? "Pause, and the recording so far is searched for glitches."
                : "Looking for glitches...",
            colors().muted);
    return;
  }
  if (search.count() == 0) {
    wrapped(search.unchecked().empty() ? "No glitch was found. Every kind was checked."
                                       : "No glitch was found. These could not be fully checked:");
  } else if (search.unchecked().empty() ||
             !ImGui::TreeNodeEx("Not checked in this recording", ImGuiTreeNodeFlags_NoTreePushOnOpen)) {
    return;
  }
  for (const std::string& reason : search.unchecked())
    wrapped(with_glitch_labels(reason) + ".", colors().muted);
  if (search.count() == 0) wrapped("To stop on a condition of your own, use the Watch tab.", colors().muted);
}

std::optional<FindingView::Fit> fit_glitch(const Context& context, const Finding& glitch, Framing framing) {
  if (framing != Framing::selection || glitch.bodies.empty()) return std::nullopt;
  const Frame frame =
      with_last_seen(context.workspace().shown.frame(), context.workspace().shown.last_seen());
  const Bounds bounds = glitch_bounds(context.workspace().current().recording(), frame, glitch_of(glitch));
  return FindingView::Fit{bounds.empty() ? overview_bounds(frame) : bounds, 0.4};
}

/// A body's name is the user's, and keeps its case.
std::string sentence_of(const std::string& message) {
  return (message.starts_with("the ") ? "T" + message.substr(1) : message) + ".";
}

void draw_sequels(const Context& context, const Glitch& glitch) {
  if (!glitch.followed_by.empty()) section(context, "What followed");
  for (const Sequel& sequel : glitch.followed_by) {
    const std::string label =
        fmt::format("{}, tick {}", glitch_kind.label_of(sequel.kind), sequel.ticks.first);
    if (button(context, label, false, fmt::format("sequel {}", sequel.kind))) {
      context.workspace().playback.seek(sequel.ticks.first);
      run_command(context, "frame");
    }
    wrapped(sentence_of(sequel.message), colors().muted);
  }
}

void inspect_glitch(const Context& context, const Finding& finding) {
  const Workspace& workspace = context.workspace();
  const Glitch& glitch = glitch_of(finding);
  heading(context,
          fmt::format("{}, {}", glitch_kind.label_of(finding.cause),
                      glitch.tick == glitch.end_tick
                          ? fmt::format("tick {}", glitch.tick)
                          : fmt::format("ticks {} to {}", glitch.tick, glitch.end_tick)),
          colors().glitch);
  tooltip(glitch_kind.meaning_of(finding.cause));
  wrapped(sentence_of(glitch.message));
  const std::string obstacle = workspace.branch_maker.obstacle();
  ImGui::BeginDisabled(!obstacle.empty());
  if (button(context, "Shrink it", true)) run_command(context, "shrink");
  tooltip(obstacle.empty() ? "Spends up to a minute removing what this glitch does not need, and opens what "
                             "is left beside this recording."
                           : obstacle);
  ImGui::SameLine();
  if (button(context, "Cure it", true)) run_command(context, "cure");
  // Once they have been tried, a tooltip would only cover them.
  if (workspace.current().glitches.cures_of(glitch) == nullptr)
    tooltip(obstacle.empty()
                ? "Spends up to a minute trying the remedies that fit, and lists the smallest changes "
                  "that end this glitch."
                : obstacle);
  if (obstacle.empty() && workspace.game.capabilities.only_physics) {
    same_line_if_fits(em(9));
    if (button(context, "Export as C++...")) context.issue(command::ChooseFile{FilePurpose::cpp});
    tooltip("One file that needs only Box2D and shows this glitch, for a bug report.");
  }
  ImGui::EndDisabled();
  draw_sequels(context, glitch);
  draw_cures(context, glitch);
  ImGui::Separator();
}

}  // namespace

FindingView glitch_view() {
  return {.kind = &glitch_kind,
          .table = {.columns = glitch_columns(),
                    .draw_head = draw_glitch_search,
                    .least_height_em = 8,
                    .shown_when_selected = true},
          .timeline = {.span_color = &Colors::glitch},
          .viewport = {.fit = fit_glitch,
                       .paint = [](Canvas& canvas, const Frame& frame,
                                   const Finding& glitch) { paint_glitch(canvas, frame, glitch_of(glitch)); },
                       .trails = true},
          .inspect = inspect_glitch};
}

}  // namespace tickscope::ui
