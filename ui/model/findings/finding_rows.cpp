#include "ui/model/findings/finding_rows.h"

#include <algorithm>
#include <map>

namespace tickscope::ui {

void FindingRows::find_bundles() {
  const FindingList& findings = *findings_;
  bundles_.assign(1, {});
  bundle_index_.assign(findings.size(), 0);
  if (bundling_.name_of == nullptr) return;
  for (std::size_t i = 0; i < findings.size();) {
    std::map<std::string, std::vector<std::size_t>> named;
    for (const Tick tick = start_of(findings[i]); i < findings.size() && start_of(findings[i]) == tick; ++i) {
      if (std::string name = bundling_.name_of(findings[i]); !name.empty())
        named[std::move(name)].push_back(i);
    }
    for (auto& [name, members] : named) {
      if (members.size() < 2) continue;
      for (const std::size_t member : members) bundle_index_[member] = bundles_.size();
      bundles_.push_back(std::move(members));
    }
  }
}

void FindingRows::list(const FindingsRef& findings, const FindingFilter& filter, const Before& before) {
  if (std::exchange(findings_, findings) != findings) find_bundles();
  const std::vector<std::size_t> passing = findings->passing(filter);
  passing_ = passing.size();
  passes_.assign(findings->size(), false);
  heads_.clear();
  std::vector<std::optional<std::size_t>> place_of_bundle(bundles_.size());
  for (const std::size_t i : passing) {
    passes_[i] = true;
    std::optional<std::size_t>& place = place_of_bundle[bundle_index_[i]];
    if (bundle_index_[i] == 0 || !place) {
      place = heads_.size();
      heads_.push_back(i);
    } else if (bundling_.rank_of((*findings)[i]) > bundling_.rank_of((*findings)[heads_[*place]])) {
      heads_[*place] = i;
    }
  }
  if (before) {
    std::ranges::stable_sort(
        heads_, [&](std::size_t a, std::size_t b) { return before((*findings)[a], (*findings)[b]); });
  }
  lay_out();
}

void FindingRows::lay_out() {
  rows_.clear();
  for (const std::size_t head : heads_) {
    const std::span<const std::size_t> members = bundle_of(head);
    const bool open = !members.empty() && opened_.contains(bundle_id(head));
    rows_.push_back({head, members.empty() ? Role::alone : open ? Role::opened : Role::closed});
    if (!open) continue;
    for (const std::size_t member : members) {
      if (passes_[member]) rows_.push_back({member, Role::member});
    }
  }
}

std::span<const std::size_t> FindingRows::bundle_of(std::size_t finding) const {
  return bundles_[bundle_index_[finding]];
}

void FindingRows::toggle(std::size_t finding) {
  if (bundle_of(finding).empty()) return;
  if (opened_.erase(bundle_id(finding)) == 0) opened_.insert(bundle_id(finding));
  lay_out();
}

std::optional<std::size_t> FindingRows::reveal(std::size_t finding) {
  if (!passes_[finding]) return std::nullopt;
  const auto find = [&] {
    return std::ranges::find_if(
        rows_, [&](const Row& row) { return row.finding == finding && row.role != Role::opened; });
  };
  if (find() == rows_.end()) toggle(finding);
  return find() - rows_.begin();
}

}  // namespace tickscope::ui
