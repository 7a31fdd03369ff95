// A set of ids that costs about four bytes for each, since a long capture may use millions.
#pragma once

#include <algorithm>
#include <set>
#include <vector>

namespace tickscope {

template <class Id>
class IdSet {
 public:
  bool contains(Id id) const { return recent_.contains(id) || std::ranges::binary_search(sorted_, id); }
  /// False if it was there already.
  bool insert(Id id) {
    if (contains(id)) return false;
    recent_.insert(id);
    if (recent_.size() > sorted_.size() / 64 + 1024) {
      const auto added = sorted_.insert(sorted_.end(), recent_.begin(), recent_.end());
      std::inplace_merge(sorted_.begin(), added, sorted_.end());
      recent_.clear();
    }
    return true;
  }

 private:
  std::vector<Id> sorted_;
  std::set<Id> recent_;
};

}  // namespace tickscope
