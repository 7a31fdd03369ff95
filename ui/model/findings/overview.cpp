#include "ui/model/findings/overview.h"

#include <map>

#include "engine/analysis/desync/findings.h"
#include "engine/analysis/glitches/findings.h"

namespace tickscope::ui {

std::string FindingGroup::title() const {
  if (const std::string_view meaning = source->kind().meaning_of(cause); !meaning.empty())
    return std::string(meaning);
  return severity == Severity::unfair ? "A target was hit after it had reached cover."
                                      : "A client claimed what its latency or place cannot explain.";
}

std::vector<FindingGroup> groups_of(std::span<const FindingSource* const> sources) {
  std::vector<FindingGroup> groups;
  for (const FindingSource* source : sources) {
    const FindingsRef findings = source->findings();
    std::map<std::pair<Severity, std::string_view>, std::vector<std::size_t>> members;
    for (std::size_t i = 0; findings && i < findings->size(); ++i) {
      const Finding& finding = (*findings)[i];
      if (finding.severity != Severity::fine) members[{finding.severity, finding.cause}].push_back(i);
    }
    const auto first = std::ssize(groups);
    for (auto& [key, indexes] : members) {
      std::ranges::stable_sort(indexes, std::greater(), [&](std::size_t i) { return (*findings)[i].size; });
      groups.push_back({source, findings, key.first, key.second, std::move(indexes)});
    }
    std::stable_sort(groups.begin() + first, groups.end(), [](const FindingGroup& a, const FindingGroup& b) {
      return a.members.size() > b.members.size();
    });
  }
  std::map<Severity, std::size_t> most;
  for (const FindingGroup& group : groups) {
    if (&group.source->kind() != &glitch_kind)
      most[group.severity] = std::max(most[group.severity], group.members.size());
  }
  std::ranges::stable_sort(groups, std::greater(), [&](const FindingGroup& group) {
    constexpr std::size_t times_rarer = 10;
    return std::pair(group.severity, &group.source->kind() == &desync_kind ||
                                         group.members.size() * times_rarer > most[group.severity]);
  });
  return groups;
}

}  // namespace tickscope::ui
