#include "engine/report/blocks.h"

#include <fmt/core.h>

#include "engine/report/html.h"

namespace tickscope::html {
namespace {

/// A page is for reading; `shots --csv` has every row.
constexpr std::size_t most_rows = 500;

std::string outcome_label(const Finding& finding) {
  return fmt::format("<span class=\"{0}\">{0}</span>", finding.outcome);
}

std::string cause_label(const Finding& finding) { return cause(*finding.kind, finding.cause); }

}  // namespace

std::string cause(const FindingKind& kind, std::string_view name) {
  return fmt::format(R"(<span title="{}">{}</span>)", name, kind.label_of(name));
}

std::string card(std::string_view title, const std::string& content) {
  return fmt::format("<div class=\"card\"><h3>{}</h3>{}</div>\n", title, content);
}

std::string callout(std::string_view text) {
  return fmt::format("<div class=\"card callout\">{}</div>\n", escaped(text));
}

std::string table(std::string_view kinds, const Rows& rows) {
  std::string text = "<table>";
  for (std::size_t row = 0; row < std::min(rows.size(), most_rows + 1); ++row) {
    text += "<tr>";
    for (std::size_t i = 0; i < kinds.size(); ++i)
      text += fmt::format("<{0}{1}>{2}</{0}>", row == 0 ? "th" : "td",
                          kinds[i] == 't' ? "" : fmt::format(" class=\"{}\"", kinds[i]), rows[row][i]);
    text += "</tr>\n";
  }
  text += "</table>";
  if (rows.size() > most_rows + 1)
    text += fmt::format("<p class=\"dim\">And {} more.</p>", rows.size() - most_rows - 1);
  return text;
}

std::string folding_list(std::string_view title, std::string_view kinds, const Rows& rows) {
  if (rows.size() == 1) return "";
  return fmt::format("<h2>{}</h2><details class=\"card\"{}><summary>{} in all</summary>{}</details>\n", title,
                     rows.size() <= 20 ? " open" : "", rows.size() - 1, table(kinds, rows));
}

std::string with_contents(std::string_view markup) {
  constexpr std::string_view opening = "<h2>";
  std::string links, text;
  int count = 0;
  for (std::size_t at = 0; (at = markup.find(opening)) != std::string_view::npos;) {
    const std::size_t end = markup.find("</h2>", at);
    links += fmt::format(R"(<a href="#s{}">{}</a>)", ++count,
                         markup.substr(at + opening.size(), end - at - opening.size()));
    text += fmt::format(R"({}<a id="s{}"></a>{})", markup.substr(0, at), count, markup.substr(at, end - at));
    markup.remove_prefix(end);
  }
  constexpr int least = 4;
  return (count >= least ? "<nav>" + links + "</nav>\n" : "") + text.append(markup);
}

std::string finding_card(const Finding& finding, const std::string& png, std::string_view details) {
  const std::string name = fmt::format("{} {}", finding.kind->title, escaped(finding.id_text()));
  std::string text = "<div class=\"card\">";
  if (!png.empty())
    text += fmt::format(R"(<img alt="{}" src="data:image/png;base64,{}">)", name, base64(png));
  std::string result = finding.outcome.empty() ? "" : outcome_label(finding);
  if (!finding.cause.empty()) result.append(result.empty() ? "" : ", ").append(cause_label(finding));
  text += fmt::format("<h3>{}{}{}: {}</h3><p>{}</p>", name, finding.subject_name.empty() ? "" : " by ",
                      escaped(finding.subject_name), result, escaped(finding.sentence));
  for (const std::string& warning : finding.warnings)
    text += "<p class=\"warning\">" + escaped(warning) + "</p>";
  return text + fmt::format("<p class=\"dim\">{}</p></div>\n", escaped(details));
}

std::string fault_list(std::string_view title, const FindingKind& kind, std::span<const Finding> findings) {
  Rows rows{{std::string(kind.title), "Tick", std::string(kind.subject), "Outcome", "Cause", "Explanation"}};
  for (const Finding& finding : findings) {
    if (finding.severity != Severity::fault) continue;
    rows.push_back({escaped(finding.id_text()), fmt::format("{}", finding.ticks.first),
                    escaped(finding.subject_name), outcome_label(finding), cause_label(finding),
                    escaped(finding.sentence)});
  }
  return folding_list(title, "nntttt", rows);
}

}  // namespace tickscope::html
