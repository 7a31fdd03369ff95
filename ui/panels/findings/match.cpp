// The Match tab: how often the server agreed with the shooters, and which policy would do better.
#include <fmt/core.h>

#include "engine/analysis/shots/findings.h"
#include "ui/model/labels.h"
#include "ui/panels/findings/match_charts.h"
#include "ui/panels/findings/shot_panels.h"
#include "ui/panels/widgets.h"

namespace tickscope::ui {
namespace {

std::string percent(std::optional<double> share) {
  return share ? fmt::format("{:.1f}%", 100 * *share) : "-";
}

void show_shots(const Context& context, const FindingFilter& filter) {
  context.issue(command::ShowFindings{&shot_kind, filter});
}

void draw_fault_details(const Context& context, const MatchFault& fault) {
  wrapped(fault.evidence, colors().muted);
  wrapped("Change: " + fault.change);
  wrapped(fault.effect(), colors().muted);
  if (button(context, "List them", false, "list fault")) show_shots(context, {.cause = name_of(fault.cause)});
}

/// The largest fault is shown whole, and the rest open on a click.
void draw_verdict(const Context& context) {
  const MatchVerdict& verdict = context.workspace().current().index.decided().summary.verdict;
  section(context, context.workspace().current().shots.what_if() ? "Verdict, as played" : "Verdict");
  context.mark("verdict");
  if (verdict.faults.empty()) wrapped(verdict.headline, verdict.clean ? colors().good : colors().text);
  for (std::size_t i = 0; i < verdict.faults.size(); ++i) {
    const MatchFault& fault = verdict.faults[i];
    ImGui::PushID(static_cast<int>(i));
    wrapped(fault.what, colors().warning);
    if (i == 0 || ImGui::TreeNodeEx("fault", ImGuiTreeNodeFlags_NoTreePushOnOpen, "%zu %s", fault.disputes,
                                    fault.disputes == 1 ? "dispute" : "disputes"))
      draw_fault_details(context, fault);
    ImGui::PopID();
  }
  if (!verdict.faults.empty() && !verdict.left_out.empty())
    wrapped(verdict.left_out.substr(1), colors().muted);
  for (const std::string& pattern : verdict.patterns) wrapped(pattern, colors().muted);
}

void draw_totals(const Context& context, const ShotSummary& summary, const char* verb) {
  const Tally& total = summary.total;
  heading(context, total.agreement() ? fmt::format("{} of {} shot{} {}", percent(total.agreement()),
                                                   total.known(), total.known() == 1 ? "" : "s", verb)
                                     : fmt::format("{} shots", total.shots));
  if (total.known() > 0) {
    wrapped(
        fmt::format("{}, {} gifted, {} behind cover.", total.denied_text(), total.gifted, total.behind_cover),
        colors().muted);
  } else if (summary.verdict.left_out.empty()) {
    wrapped("None says what its shooter saw. Log a \"client\" part with each shot to find disputes.",
            colors().muted);
  }
}

void draw_causes(const Context& context, const ShotSummary& summary) {
  if (!summary.causes.empty()) section(context, "Causes");
  for (const auto& [cause, count] : summary.causes) {
    if (row(raw(cause), fmt::format("{}\u00d7 {}", count, shot_kind.label_of(name_of(cause))), false))
      show_shots(context, {.cause = name_of(cause)});
    tooltip(shot_kind.meaning_of(name_of(cause)));
  }
}

void draw_players(const Context& context, const ShotSummary& summary) {
  section(context, "Players");
  if (!ImGui::BeginTable("players", 4, ImGuiTableFlags_RowBg | ImGuiTableFlags_PadOuterX)) return;
  ImGui::TableSetupColumn("Name", ImGuiTableColumnFlags_WidthStretch);
  for (const char* name : {"Ping", "Shots", "Agreed"})
    ImGui::TableSetupColumn(name, ImGuiTableColumnFlags_WidthFixed);
  ImGui::TableHeadersRow();
  for (const ShotSummary::Player& player : summary.players) {
    ImGui::TableNextColumn();
    const BodyNames& names = context.workspace().names;
    const std::string name =
        names.of(player.id, player.name) + (names.was_ever_you(player.id) ? " (you)" : "");
    if (row(static_cast<int>(&player - summary.players.data()), name, false))
      show_shots(context, {.subject = player.id, .subject_name = player.name});
    for (const std::string& cell :
         {fmt::format("{:.0f} ms", player.mean_rtt_ms), fmt::format("{}", player.tally.shots),
          percent(player.tally.agreement())}) {
      ImGui::TableNextColumn();
      text(cell);
    }
  }
  ImGui::EndTable();
}

void draw_what_if(const Context& context, ShotAnalysis& shots) {
  section(context, "What if");
  Policy policy = shots.what_if().value_or(context.workspace().header().policy);
  bool changed = false;
  {
    Facts facts("policy");
    facts.editor("Rewind to");
    int time = raw(policy.time);
    changed = choice(
        "##time", time, names_of(TimeSource{}).size(),
        [](int i) { return std::string(label_of(static_cast<TimeSource>(i)).text); },
        [](int i) { return label_of(static_cast<TimeSource>(i)).help; });
    context.mark("rewind to");
    policy.time = static_cast<TimeSource>(time);
    for (const auto& [name, field, least, most] :
         {std::tuple{"Max rewind", &Policy::max_rewind_ms, 0.0, 1000.0},
          {"History", &Policy::history_ms, 0.0, 2000.0},
          {"Tolerance", &Policy::tolerance_ms, 0.0, 500.0},
          {"Offset", &Policy::offset_ms, -100.0, 100.0}}) {
      facts.editor(name);
      changed = slider(name, policy.*field, least, most, "%.0f ms") || changed;
      context.mark(name);
    }
  }
  if (changed || (!shots.what_if() && button(context, "Judge anew with these"))) shots.set_what_if(policy);
  if (!shots.what_if() || changed) return;
  const FindingFilter flips{.remark = std::string(flipped_remark)};
  const std::size_t flipped = shots.judged().findings->passing(flips).size();
  wrapped(fmt::format("Agreement goes from {} to {}. Each shot is judged alone, on the recorded world.",
                      percent(context.workspace().current().index.decided().summary.total.agreement()),
                      percent(shots.judged().summary.total.agreement())),
          colors().muted);
  if (button(context, fmt::format("List the {} that flip", flipped), true, "list flipped"))
    show_shots(context, flips);
  same_line_if_fits(em(5));
  if (button(context, "As played")) shots.set_what_if(std::nullopt);
}

void draw_tuning(const Context& context, ShotAnalysis& shots) {
  section(context, "Best policy");
  if (button(context, shots.tuning() != nullptr ? "Search again" : "Search for it", false, "tune"))
    shots.start_tuning();
  if (shots.tuning() == nullptr) return;
  const Tuning& tuning = *shots.tuning();
  if (!tuning.trials.empty()) {
    ImGui::SameLine();
    if (button(context, "Try the best")) shots.set_what_if(tuning.trials[0].policy);
    if (const Trial* chosen = trial_plot(context, tuning)) shots.set_what_if(chosen->policy);
  }
  wrapped(tuning.advice);
}

}  // namespace

void draw_match(const Context& context) {
  ShotAnalysis& shots = context.workspace().current().shots;
  if (shots.count() == 0) {
    wrapped(
        "Once a recording has shots, this shows how often the server agreed with the shooters, and which "
        "policy would do better.",
        colors().muted);
    return;
  }
  // All that is above the sliders is as played, so that they hold still while one is dragged.
  const ShotSummary& played = context.workspace().current().index.decided().summary;
  draw_totals(context, played, "agreed");
  if (played.total.known() > 0 || !played.verdict.left_out.empty() || !played.verdict.patterns.empty())
    draw_verdict(context);
  draw_what_if(context, shots);
  if (shots.rejudged()) draw_totals(context, shots.judged().summary, "would agree");
  draw_causes(context, shots.judged().summary);
  draw_tuning(context, shots);
  const ShotSummary& summary = shots.judged().summary;
  draw_players(context, summary);
  if (summary.total.known() > 0) {
    for (const Outcome outcome : {Outcome::agreed, Outcome::gifted, Outcome::denied}) {
      if (outcome != Outcome::agreed) ImGui::SameLine(0, em(1));
      text(fmt::format("{} {}", icons::stop, name_of(outcome)), color_of(outcome));
    }
  }
  if (!summary.time_errors.empty()) {
    section(context, "Shots by time error");
    bin_chart(context, "time errors", summary.time_errors, false);
  }
  if (summary.total.known() > 0 && !summary.latencies.empty()) {
    section(context, "Agreement by round trip");
    bin_chart(context, "latencies", summary.latencies, true);
  }
}

}  // namespace tickscope::ui
