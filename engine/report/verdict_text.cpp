#include "engine/report/verdict_text.h"

#include <fmt/core.h>

#include "engine/report/blocks.h"
#include "engine/report/html.h"

namespace tickscope {

std::vector<std::string> verdict_lines(const MatchVerdict& verdict) {
  std::vector<std::string> lines{verdict.headline};
  for (const MatchFault& fault : verdict.faults) {
    lines.insert(lines.end(), {"", fault.what, "  Evidence: " + fault.evidence, "  Change: " + fault.change,
                               "  " + fault.effect()});
  }
  if (!verdict.patterns.empty()) lines.emplace_back();
  lines.insert(lines.end(), verdict.patterns.begin(), verdict.patterns.end());
  return lines;
}

void write_verdict_json(JsonWriter& json, const ShotSummary& summary, const std::string& file) {
  const MatchVerdict& verdict = summary.verdict;
  json.begin_object().field("file", file).field("clean", verdict.clean).field("headline", verdict.headline);
  json.field("agreement", summary.total.agreement()).key("faults").begin_array();
  for (const MatchFault& fault : verdict.faults) {
    json.begin_object().field("cause", name_of(fault.cause)).field("what", fault.what);
    json.field("evidence", fault.evidence).field("change", fault.change).field("disputes", fault.disputes);
    json.field("share", fault.share).field("agreement_after", fault.agreement_after);
    json.field("inferred", fault.inferred).end_object();
  }
  json.end_array().key("patterns").begin_array();
  for (const std::string& pattern : verdict.patterns) json.value(pattern);
  json.end_array().end_object();
}

std::string verdict_html(const MatchVerdict& verdict) {
  using html::escaped;
  std::string text = "<h2>Verdict</h2>" + html::callout(verdict.headline);
  if (!verdict.faults.empty()) text += "<div class=\"grid\">";
  for (const MatchFault& fault : verdict.faults) {
    text += html::card(escaped(fault.what),
                       fmt::format(R"(<p class="dim">{}</p><p><b>Change:</b> {}</p><p class="dim">{}</p>)",
                                   escaped(fault.evidence), escaped(fault.change), escaped(fault.effect())));
  }
  if (!verdict.faults.empty()) text += "</div>\n";
  for (const std::string& pattern : verdict.patterns) text += "<p>" + escaped(pattern) + "</p>\n";
  return text;
}

}  // namespace tickscope
