#include <fmt/core.h>

#include "ui/panels/match_charts.h"
#include "ui/panels/panels.h"
#include "ui/panels/widgets.h"

namespace tickscope::ui {
namespace {

std::string percent(std::optional<double> share) {
  return share ? fmt::format("{:.1f}%", 100 * *share) : "-";
}

void show_shots(const Context& context, const ShotFilter& filter) {
  context.view.shot_filter = filter;
  context.view.left_tab = Tab::shots;
}

void draw_totals(const Context& context, const MatchSummary& summary) {
  const Tally& total = summary.total;
  heading(context, total.agreement()
                       ? fmt::format("{} of {} shot{} {}", percent(total.agreement()), total.known(),
                                     total.known() == 1 ? "" : "s",
                                     context.session.take().has_what_if() ? "would agree" : "agreed")
                       : fmt::format("{} shots", total.shots));
  wrapped(total.known() > 0
              ? fmt::format("{} denied, {} gifted, {} behind cover.", total.denied, total.gifted,
                            total.behind_cover)
              : "None says what its shooter saw. Log a \"client\" part with each shot to find disputes.",
          colors().muted);
  if (!summary.systematic.empty()) wrapped(summary.systematic, colors().warning);
  for (const auto& [cause, count] : summary.causes) {
    if (row(raw(cause), fmt::format("{} caused by {}", count, name_of(cause)), false))
      show_shots(context, {.cause = cause});
  }
}

void draw_players(const Context& context, const MatchSummary& summary) {
  section(context, "Players");
  if (!ImGui::BeginTable("players", 4, ImGuiTableFlags_RowBg | ImGuiTableFlags_PadOuterX)) return;
  ImGui::TableSetupColumn("Name", ImGuiTableColumnFlags_WidthStretch);
  for (const char* name : {"Ping", "Shots", "Agreed"})
    ImGui::TableSetupColumn(name, ImGuiTableColumnFlags_WidthFixed);
  ImGui::TableHeadersRow();
  for (const MatchSummary::Player& player : summary.players) {
    ImGui::TableNextColumn();
    const std::string name = shortened_text(player.name, ImGui::GetContentRegionAvail().x);
    if (row(static_cast<int>(&player - summary.players.data()), name, false))
      show_shots(context, {.shooter = player.id, .shooter_name = player.name});
    for (const std::string& cell :
         {fmt::format("{:.0f} ms", player.mean_rtt_ms), fmt::format("{}", player.tally.shots),
          percent(player.tally.agreement())}) {
      ImGui::TableNextColumn();
      text(cell);
    }
  }
  ImGui::EndTable();
}

void draw_what_if(const Context& context, Take& take) {
  section(context, "What if");
  Policy policy = take.what_if().value_or(take.header().policy);
  bool changed = false;
  {
    Facts facts("policy");
    facts.editor("Rewind to");
    int time = raw(policy.time);
    changed = choice("##time", time, names_of(TimeSource{}).size(),
                     [](int i) { return name_of(static_cast<TimeSource>(i)); });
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
  if (changed || (!take.what_if() && button(context, "Judge anew with these"))) take.set_what_if(policy);
  if (!take.what_if() || changed) return;
  std::size_t flipped = 0;
  for (std::size_t i = 0; i < take.judged().verdicts.size(); ++i)
    flipped += ShotFilter::flips(take, i) ? 1 : 0;
  wrapped(fmt::format("Agreement goes from {} to {}. Each shot is judged alone, on the recorded world.",
                      percent(take.decided().summary.total.agreement()),
                      percent(take.judged().summary.total.agreement())),
          colors().muted);
  if (button(context, fmt::format("List the {} that flip", flipped), true, "list flipped"))
    show_shots(context, {.show = ShotFilter::Show::flipped});
  same_line_if_fits(em(5));
  if (button(context, "As played")) take.set_what_if(std::nullopt);
}

void draw_tuning(const Context& context, Take& take) {
  section(context, "Best policy");
  if (button(context, take.tuning() ? "Search again" : "Search for it", false, "tune")) take.start_tuning();
  if (!take.tuning()) return;
  const Tuning& tuning = *take.tuning();
  if (!tuning.trials.empty()) {
    ImGui::SameLine();
    if (button(context, "Try the best")) take.set_what_if(tuning.trials[0].policy);
    if (const Trial* chosen = trial_plot(context, tuning)) take.set_what_if(chosen->policy);
  }
  wrapped(tuning.advice);
}

}  // namespace

void draw_match(const Context& context) {
  Take& take = context.session.take();
  if (take.judged().verdicts.empty()) {
    wrapped(
        "Once a recording has shots, this shows how often the server agreed with the shooters, and which "
        "policy would do better.",
        colors().muted);
    return;
  }
  draw_totals(context, take.judged().summary);
  draw_what_if(context, take);
  draw_tuning(context, take);
  const MatchSummary& summary = take.judged().summary;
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
