#include "ui/model/findings/finding_list.h"

#include <algorithm>
#include <cctype>
#include <set>

namespace tickscope::ui {

FindingList::FindingList(std::vector<Finding> findings) : all_(std::move(findings)) {
  if (!std::ranges::is_sorted(all_, {}, start_of)) std::ranges::stable_sort(all_, {}, start_of);
  std::set<Subject> subjects;
  for (const Finding& finding : all_) {
    reach_.push_back(std::max(finding.ticks.last, reach_.empty() ? Tick{} : reach_.back()));
    if (!finding.bodies.empty()) subjects.insert({finding.bodies[0], finding.subject_name});
  }
  subjects_.assign(subjects.begin(), subjects.end());
}

std::optional<std::size_t> FindingList::index_of(std::uint32_t id) const {
  const auto found = std::ranges::find(all_, id, &Finding::id);
  if (found == all_.end()) return std::nullopt;
  return found - all_.begin();
}

std::size_t FindingList::first_from(Tick tick) const {
  return std::ranges::lower_bound(all_, tick, {}, start_of) - all_.begin();
}

std::vector<std::size_t> FindingList::under_way(TickRange range, std::size_t most) const {
  std::vector<std::size_t> found;
  for (std::size_t end = first_from(range.last + 1);
       end > 0 && reach_[end - 1] >= range.first && found.size() < most; --end) {
    if (all_[end - 1].ticks.last >= range.first) found.push_back(end - 1);
  }
  return found;
}

std::vector<std::size_t> FindingList::passing(const FindingFilter& filter) const {
  std::vector<std::size_t> found;
  for (std::size_t i = 0; i < all_.size(); ++i) {
    if (filter.passes(all_[i])) found.push_back(i);
  }
  return found;
}

std::string noun_of(const FindingKind& kind) {
  std::string noun(kind.title);
  noun[0] = static_cast<char>(std::tolower(noun[0]));
  return noun;
}

}  // namespace tickscope::ui
