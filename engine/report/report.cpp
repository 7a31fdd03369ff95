#include "engine/report/report.h"

#include <fmt/core.h>

#include "engine/analysis/shots/findings.h"
#include "engine/report/blocks.h"
#include "engine/report/correction_section.h"
#include "engine/report/desync_section.h"
#include "engine/report/html.h"
#include "engine/report/peers.h"
#include "engine/report/picture_section.h"
#include "engine/report/verdict_text.h"

namespace tickscope {
namespace {

using html::callout;
using html::card;
using html::escaped;
using html::table;

std::string summary_section(const ShotSummary& summary) {
  const Tally& total = summary.total;
  const auto figure = [](const auto& value, const char* name, const char* kind = "") {
    return fmt::format(R"(<div class="card"><b class="{}">{}</b><span class="dim">{}</span></div>)", kind,
                       value, name);
  };
  std::string text = "<div class=\"figures\">" + figure(total.shots, "shots") +
                     figure(percent_text(total.agreement()), "agreement", "agreed") +
                     figure(total.denied, "denied", "denied") + figure(total.gifted, "gifted", "gifted") +
                     figure(total.behind_cover, "hits behind cover") + "</div>\n";
  if (total.shots == 0) return text + callout("This recording has no shots.");
  text += verdict_html(summary.verdict);

  html::Rows players{{"Shooter", "Ping", "Shots", "Agreement", "Denied", "Gifted", "Cover"}};
  for (const auto& [id, name, rtt_ms, tally] : summary.players) {
    players.push_back({escaped(name), summary.latencies.empty() ? "-" : duration_text(rtt_ms),
                       std::to_string(tally.shots), percent_text(tally.agreement()),
                       std::to_string(tally.denied), std::to_string(tally.gifted),
                       std::to_string(tally.behind_cover)});
  }
  html::Rows causes{{"Cause", "Shots", "Meaning"}};
  for (const auto& [cause, count] : summary.causes)
    causes.push_back({html::cause(shot_kind, name_of(cause)), std::to_string(count),
                      std::string(shot_kind.meaning_of(name_of(cause)))});
  text += "<div class=\"grid\">" + card("Players", table("tnnnnnn", players)) +
          card("Causes",
               summary.causes.empty() ? "<p class=\"dim\">No shot is disputed.</p>" : table("tnt", causes));
  if (!summary.time_errors.empty())
    text +=
        card("Time error", html::histogram(summary.time_errors, "ms by which the server rewound too little"));
  if (total.known() > 0 && !summary.latencies.empty())
    text += card("Agreement against latency", html::agreement_chart(summary.latencies, "round trip, ms"));
  return text + "</div>\n";
}

std::string tuning_section(const Tuning& tuning) {
  if (tuning.trials.empty()) return "";
  html::Rows rows{{"Policy", "Agreement", "Behind cover"}};
  const auto add = [&](const std::string& name, const Trial& trial) {
    rows.push_back({name, percent_text(trial.agreement), percent_text(trial.behind_cover)});
  };
  for (const Trial& trial : highlights_of(tuning))
    add("<code>" + policy_flags(trial.policy, tuning.current.policy) + "</code>", trial);
  add("As the game decided", tuning.current);
  return "<h2>What if the policy were different</h2>" + callout(tuning.advice) + "<div class=\"grid\">" +
         card("Agreement", html::tuning_chart(tuning, &Trial::agreement, "Agreement by maximum rewind")) +
         card("Hits behind cover",
              html::tuning_chart(tuning, &Trial::behind_cover, "Hits behind cover by maximum rewind")) +
         "</div>" + card("The best of each time source", table("tnn", rows)) +
         fmt::format("<p class=\"dim\">{}</p>\n", what_if_caveat);
}

std::string peers_section(const Match& match) {
  html::Rows rows = peer_rows(match);
  for (std::vector<std::string>& row : rows) std::ranges::transform(row, row.begin(), escaped);
  std::string text = "<h2>Peers</h2>" + card(escaped(match.summary()), table("tttnnnt", rows));
  for (const std::string& remark : peer_remarks(match)) text += callout(remark);
  return text;
}

std::string marks_list(std::span<const Mark> marks) {
  html::Rows rows{{"Tick", "Mark"}};
  for (const Mark& mark : marks) rows.push_back({fmt::format("{}", mark.tick), escaped(mark.text)});
  return html::folding_list("Marks", "nt", rows);
}

std::string shot_card(const Finding& shot, const std::string& png) {
  const Verdict& verdict = verdict_of(shot);
  std::string facts = fmt::format("Tick {}", verdict.tick);
  if (verdict.rtt_known) facts += ", round trip " + duration_text(verdict.rtt_ms);
  if (verdict.tested) facts += ", rewound " + duration_text(verdict.now_ms - verdict.rewind.used_ms);
  return html::finding_card(shot, png, facts);
}

std::string shot_sections(const Recording& recording, const std::vector<Shot>& logged,
                          const std::optional<Policy>& policy, const ShotPainter& paint, std::size_t worst,
                          std::optional<ShotId> lead, Progress& progress) {
  std::vector<Verdict> verdicts = judge_all(recording, logged, policy, progress);
  const std::string tuning = tuning_section(tune(recording, logged, progress));
  std::string text = summary_section(summarize(verdicts, recording.header()));
  const std::vector<Finding> shots = findings_of(std::move(verdicts));
  std::vector<std::size_t> chosen = worst_first(shots, worst);
  if (const std::size_t first = std::ranges::find(logged, lead, &Shot::id) - logged.begin();
      first < logged.size()) {
    std::erase(chosen, first);
    text = "<h2>The selected shot</h2>" +
           shot_card(shots[first], paint(logged[first], verdict_of(shots[first]).theory)) +
           "<h2>All shots</h2>" + text;
  }
  if (!chosen.empty()) text += "<h2>The worst shots</h2><div class=\"grid\">\n";
  for (std::size_t i = 0; i < chosen.size(); ++i) {
    progress.report(static_cast<double>(i), static_cast<double>(chosen.size()));
    text += shot_card(shots[chosen[i]], paint(logged[chosen[i]], verdict_of(shots[chosen[i]]).theory));
  }
  if (!chosen.empty()) text += "</div>\n";
  return text + tuning + html::fault_list("Disputes", shot_kind, shots);
}

/// Each is empty for a match that cannot have such findings.
std::string netcode_sections(const Match& match, const std::optional<std::string>& peer, std::size_t worst,
                             Progress& progress) {
  return correction_section(match, peer, worst, progress) + picture_section(match, peer, progress) +
         desync_section(match, progress);
}

}  // namespace

std::string report_html(const Recording& recording, const Notes& notes, const std::optional<Policy>& policy,
                        const ShotPainter& paint, Progress& progress, std::size_t worst, const Match* match,
                        const std::optional<std::string>& peer, std::optional<ShotId> lead) {
  const Header& header = recording.header();
  const bool of_match = match != nullptr && !match->lone;
  const std::string others = of_match ? netcode_sections(*match, peer, worst, progress) : "";
  const bool with_shots = !notes.shots.empty() || others.empty();
  const std::string title = (others.empty() ? "Shots in " : "Findings in ") +
                            escaped(last_name_of(of_match ? match->name : recording.name()));
  const TickRange ticks = recording.ticks();

  std::string page = fmt::format(
      "<!doctype html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n"
      "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
      "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; img-src data:; style-src "
      "'unsafe-inline'\">\n"
      "<title>{0}</title><style>{1}</style></head><body>\n<h1>{0}</h1>\n<p class=\"dim\">{2:.1f} s at {3:g} "
      "Hz.",
      title, html::style_sheet(), (recording.time_ms(ticks.last) - recording.time_ms(ticks.first)) / 1000,
      header.tick_hz);
  if (with_shots) {
    page += fmt::format(
        " {} <code>{}</code>.",
        policy ? "Shots are judged anew with" : "Shots are as the game decided them; its policy is",
        policy_flags(policy.value_or(header.policy), policy ? header.policy : Policy{}));
  }
  page += "</p>\n";
  const std::string shots =
      with_shots ? shot_sections(recording, notes.shots, policy, paint, worst, lead, progress) : "";
  page += html::with_contents(shots + others + (of_match ? peers_section(*match) : "") +
                              marks_list(notes.marks)) +
          "<footer>Made by Tickscope.";
  if (with_shots) {
    page +=
        " A shot is <b>denied</b> if the shooter saw a hit that the server did not give, and <b>gifted</b> "
        "if the server gave one that the shooter did not see.";
  }
  return page + "</footer>\n</body></html>\n";
}

}  // namespace tickscope
