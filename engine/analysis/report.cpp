#include "engine/analysis/report.h"

#include <fmt/core.h>

#include <map>

#include "engine/analysis/report/html.h"

namespace tickscope {
namespace {

using html::escaped;

/// A page is for reading; `shots --csv` has every row.
constexpr std::size_t most_rows = 500;

std::string_view meaning_of(Cause cause) {
  switch (cause) {
    case Cause::server_query: return "The server's ray query did not report the nearest hit.";
    case Cause::clamped: return "The maximum rewind cut the request short.";
    case Cause::history_gap: return "The history was too short.";
    case Cause::rewind_time: return "The server rewound to another moment than the shooter saw.";
    case Cause::lifecycle: return "The server took a pose from across a spawn, death or teleport.";
    case Cause::not_rewound: return "The server tested a pose that the body did not have then.";
    case Cause::shape: return "The two sides used different hitboxes.";
    case Cause::client_path: return "The client drew a body where the server never had it then.";
    case Cause::ray: return "The two sides used different origins or directions.";
    default: return "Nothing recorded explains it.";
  }
}

std::string card(std::string_view title, const std::string& content) {
  return fmt::format("<div class=\"card\"><h3>{}</h3>{}</div>\n", title, content);
}

std::string callout(std::string_view text) {
  return fmt::format("<div class=\"card callout\">{}</div>\n", escaped(text));
}

/// Cells are markup. `kinds` has a letter for each column: `n` for a number, `t` for text.
std::string table(std::string_view kinds, const std::vector<std::vector<std::string>>& rows) {
  std::string text = "<table>";
  for (std::size_t row = 0; row < std::min(rows.size(), most_rows + 1); ++row) {
    text += "<tr>";
    for (std::size_t i = 0; i < kinds.size(); ++i)
      text += fmt::format("<{0}{1}>{2}</{0}>", row == 0 ? "th" : "td", kinds[i] == 'n' ? " class=\"n\"" : "",
                          rows[row][i]);
    text += "</tr>\n";
  }
  text += "</table>";
  if (rows.size() > most_rows + 1)
    text += fmt::format("<p class=\"dim\">And {} more.</p>", rows.size() - most_rows - 1);
  return text;
}

std::string outcome_label(const Verdict& verdict) {
  return fmt::format("<span class=\"{0}\">{0}</span>", name_of(verdict.outcome));
}

std::string summary_section(const MatchSummary& summary) {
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
  if (!summary.systematic.empty()) text += callout(summary.systematic);

  std::vector<std::vector<std::string>> players{
      {"Shooter", "Ping", "Shots", "Agreement", "Denied", "Gifted", "Cover"}};
  for (const auto& [id, name, rtt_ms, tally] : summary.players) {
    players.push_back({escaped(name), duration_text(rtt_ms), std::to_string(tally.shots),
                       percent_text(tally.agreement()), std::to_string(tally.denied),
                       std::to_string(tally.gifted), std::to_string(tally.behind_cover)});
  }
  std::vector<std::vector<std::string>> causes{{"Cause", "Shots", "Meaning"}};
  for (const auto& [cause, count] : summary.causes)
    causes.push_back({fmt::format("<code>{}</code>", name_of(cause)), std::to_string(count),
                      std::string(meaning_of(cause))});
  text += "<div class=\"grid\">" + card("Players", table("tnnnnnn", players)) +
          card("Causes",
               summary.causes.empty() ? "<p class=\"dim\">No shot is disputed.</p>" : table("tnt", causes));
  if (!summary.time_errors.empty())
    text +=
        card("Time error", html::histogram(summary.time_errors, "ms by which the server rewound too little"));
  if (total.known() > 0)
    text += card("Agreement against latency", html::agreement_chart(summary.latencies, "round trip, ms"));
  return text + "</div>\n";
}

std::string shot_card(const Verdict& verdict, const std::string& png) {
  std::string text = "<div class=\"card\">";
  if (!png.empty())
    text +=
        fmt::format(R"(<img alt="Shot {}" src="data:image/png;base64,{}">)", verdict.id, html::base64(png));
  text += fmt::format("<h3>Shot {} by {}: {}{}</h3><p>{}</p>", verdict.id, escaped(verdict.shooter_name),
                      outcome_label(verdict),
                      verdict.disputed() ? fmt::format(", <code>{}</code>", name_of(verdict.cause)) : "",
                      escaped(verdict.explanation));
  for (const std::string& suspicion : verdict.suspicions)
    text += "<p class=\"warning\">" + escaped(suspicion) + "</p>";
  return text + fmt::format("<p class=\"dim\">Tick {}, round trip {}, rewound {}</p></div>\n", verdict.tick,
                            duration_text(verdict.rtt_ms),
                            duration_text(verdict.now_ms - verdict.rewind.used_ms));
}

std::string tuning_section(const Tuning& tuning) {
  if (tuning.trials.empty()) return "";
  std::vector<std::vector<std::string>> rows{{"Policy", "Agreement", "Behind cover"}};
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

std::string lists_section(std::span<const Verdict> verdicts, std::span<const Mark> marks) {
  std::vector<std::vector<std::string>> disputes{
      {"Shot", "Tick", "Shooter", "Outcome", "Cause", "Explanation"}};
  for (const Verdict& verdict : verdicts) {
    if (!verdict.disputed()) continue;
    disputes.push_back({fmt::format("{}", verdict.id), fmt::format("{}", verdict.tick),
                        escaped(verdict.shooter_name), outcome_label(verdict),
                        fmt::format("<code>{}</code>", name_of(verdict.cause)),
                        escaped(verdict.explanation)});
  }
  std::vector<std::vector<std::string>> notes{{"Tick", "Mark"}};
  for (const Mark& mark : marks) notes.push_back({fmt::format("{}", mark.tick), escaped(mark.text)});
  const auto list = [](const char* title, std::string_view kinds, const auto& rows) {
    if (rows.size() == 1) return std::string();
    return fmt::format("<h2>{}</h2><details class=\"card\"{}><summary>{} in all</summary>{}</details>\n",
                       title, rows.size() <= 20 ? " open" : "", rows.size() - 1, table(kinds, rows));
  };
  return list("Disputes", "nntttt", disputes) + list("Marks", "nt", notes);
}

}  // namespace

std::vector<std::size_t> worst_shots(std::span<const Verdict> verdicts, std::size_t most) {
  std::vector<std::size_t> chosen;
  for (std::size_t i = 0; i < verdicts.size(); ++i) {
    if (verdicts[i].disputed() || verdicts[i].behind_cover || !verdicts[i].suspicions.empty())
      chosen.push_back(i);
  }
  std::ranges::stable_sort(chosen, std::greater(), [&](std::size_t i) {
    return std::pair(verdicts[i].displacement.value_or(0), verdicts[i].now_ms - verdicts[i].rewind.used_ms);
  });
  std::map<Cause, std::size_t> taken;
  std::vector<std::size_t> turn(verdicts.size());
  for (const std::size_t i : chosen) turn[i] = taken[verdicts[i].cause]++;
  std::ranges::stable_sort(chosen, {}, [&](std::size_t i) {
    return std::pair(verdicts[i].disputed() ? 0 : verdicts[i].behind_cover ? 1 : 2, turn[i]);
  });
  chosen.resize(std::min(chosen.size(), most));
  return chosen;
}

std::string report_html(const Recording& recording, const Notes& notes, const std::optional<Policy>& policy,
                        const ShotPainter& paint, Progress& progress, std::size_t worst) {
  const Header& header = recording.header();
  const std::vector<Verdict> verdicts = judge_all(recording, notes.shots, policy, progress);
  const std::string tuning = tuning_section(tune(recording, notes.shots, progress));
  const std::string name = escaped(std::filesystem::path(recording.name()).filename().string());
  const TickRange ticks = recording.ticks();

  std::string page = fmt::format(
      "<!doctype html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n"
      "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
      "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; img-src data:; style-src "
      "'unsafe-inline'\">\n"
      "<title>Shots in {0}</title><style>{1}</style></head><body>\n<h1>Shots in {0}</h1>\n"
      "<p class=\"dim\">{2:.1f} s at {3:g} Hz. {4} <code>{5}</code>.</p>\n",
      name, html::style_sheet(), (recording.time_ms(ticks.last) - recording.time_ms(ticks.first)) / 1000,
      header.tick_hz, policy ? "Judged anew with" : "As the game decided them; its policy is",
      policy_flags(policy.value_or(header.policy), policy ? header.policy : Policy{}));
  page += summary_section(summarize(verdicts, header));

  const std::vector<std::size_t> chosen = worst_shots(verdicts, worst);
  if (!chosen.empty()) page += "<h2>The worst shots</h2><div class=\"grid\">\n";
  for (std::size_t i = 0; i < chosen.size(); ++i) {
    progress.report(static_cast<double>(i), static_cast<double>(chosen.size()));
    page += shot_card(verdicts[chosen[i]], paint(notes.shots[chosen[i]]));
  }
  if (!chosen.empty()) page += "</div>\n";
  return page + tuning + lists_section(verdicts, notes.marks) +
         "<footer>Made by Tickscope. A shot is <b>denied</b> if the shooter saw a hit that the server did "
         "not give, and "
         "<b>gifted</b> if the server gave one that the shooter did not see.</footer>\n</body></html>\n";
}

}  // namespace tickscope
