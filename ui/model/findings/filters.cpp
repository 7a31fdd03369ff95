#include "ui/model/findings/filters.h"

#include <algorithm>

#include "ui/model/changed.h"

namespace tickscope::ui {

FindingFilter FindingFilters::of(const FindingKind& kind) const {
  const auto own = by_kind.find(&kind);
  FindingFilter filter = own != by_kind.end() ? own->second : FindingFilter{};
  if (const OpenMatch& match = document_->current()->match) {
    filter.peer = peer;
    filter.is_default_peer = !peer.empty() && peer == match->main().name;
  }
  return filter;
}

bool FindingFilters::narrows_any() const {
  return std::ranges::any_of(document_->current()->finding_sources,
                             [&](const FindingSource* source) { return narrows(source->kind()); });
}

FindingsRef FindingFilters::listed(const FindingSource& source) const {
  FindingsRef all = source.findings();
  if (!all || !narrows(source.kind())) return all;
  Listed& listed = listed_[&source.kind()];
  if (changed(listed.made_from, std::pair(all, of(source.kind())))) {
    std::vector<Finding> passing;
    for (const std::size_t i : all->passing(listed.made_from.second)) passing.push_back((*all)[i]);
    listed.list = std::make_shared<const FindingList>(std::move(passing));
  }
  return listed.list;
}

void FindingFilters::clear() {
  by_kind.clear();
  peer.clear();
}

}  // namespace tickscope::ui
