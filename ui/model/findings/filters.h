// Which findings the user has chosen to see. The lists, the timeline's lanes and the keys that step all obey
// it.
#pragma once

#include <map>
#include <string>

#include "ui/model/document.h"
#include "ui/model/findings/finding_source.h"

namespace tickscope::ui {

class FindingFilters {
 public:
  explicit FindingFilters(const Document& document) : document_(&document) {}

  /// With the peer.
  FindingFilter of(const FindingKind& kind) const;
  bool narrows(const FindingKind& kind) const { return of(kind) != FindingFilter{}; }
  bool narrows_any() const;
  /// Those of its findings that pass. Null until it has a first result.
  FindingsRef listed(const FindingSource& source) const;
  void clear();

  std::map<const FindingKind*, FindingFilter> by_kind;
  std::string peer;  ///< For every kind. Empty for all peers.

 private:
  struct Listed {
    std::pair<FindingsRef, FindingFilter> made_from;
    FindingsRef list;
  };

  const Document* document_;
  mutable std::map<const FindingKind*, Listed> listed_;
};

}  // namespace tickscope::ui
