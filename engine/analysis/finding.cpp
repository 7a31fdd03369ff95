#include "engine/analysis/finding.h"

#include <map>

namespace tickscope {

std::string_view FindingKind::meaning_of(std::string_view cause) const {
  const auto found = std::ranges::find(causes, cause, &Cause::name);
  return found != causes.end() ? found->meaning : "";
}

std::string_view FindingKind::label_of(std::string_view cause) const {
  const auto found = std::ranges::find(causes, cause, &Cause::name);
  return found != causes.end() ? found->label : "";
}

bool FindingFilter::passes(const Finding& finding) const {
  const auto fits = [](const std::string& wanted, std::string_view value) {
    return wanted.empty() || wanted == value;
  };
  return finding.severity >= least && fits(outcome, finding.outcome) && fits(cause, finding.cause) &&
         fits(subject_name, finding.subject_name) &&
         (fits(peer, finding.peer) || (is_default_peer && finding.peer.empty())) &&
         (remark.empty() || std::ranges::count(finding.remarks, remark) > 0) &&
         (!subject || (!finding.bodies.empty() && finding.bodies[0] == subject));
}

bool has_fault(std::span<const Finding> findings) {
  return std::ranges::find(findings, Severity::fault, &Finding::severity) != findings.end();
}

std::vector<std::size_t> worst_first(std::span<const Finding> findings, std::size_t most) {
  std::vector<std::size_t> chosen;
  for (std::size_t i = 0; i < findings.size(); ++i) {
    if (findings[i].severity != Severity::fine) chosen.push_back(i);
  }
  std::ranges::stable_sort(chosen, std::greater(), [&](std::size_t i) { return findings[i].size; });
  std::map<std::string_view, std::size_t> taken;
  std::vector<std::size_t> turn(findings.size());
  for (const std::size_t i : chosen) turn[i] = taken[findings[i].cause]++;
  std::ranges::stable_sort(chosen, {},
                           [&](std::size_t i) { return std::pair(-raw(findings[i].severity), turn[i]); });
  chosen.resize(std::min(chosen.size(), most));
  return chosen;
}

}  // namespace tickscope
