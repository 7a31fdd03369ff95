// Gives ids to the items of one of Box2D's lists, and notices when they come and go. Nothing here is public.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

namespace tickscope::box2d_detail {

/// Box2D reuses addresses, but its lists run from the newest to the oldest. So an item that stands before one
/// that was newer than it must be another item.
template <class Item, class Notes>
class Roster {
 public:
  struct Entry {
    const Item* item;  ///< Null once it has gone.
    std::uint32_t id;  ///< From 1, in order of creation, which is also the order of the entries.
    Notes notes;
  };

  /// Null for an item that was not there at the last `update`.
  Entry* find(const Item* item) {
    if (table_.empty()) return nullptr;
    const std::uint32_t number = cell_of(item).number;
    return number != 0 && entries_[number - 1].item == item ? &entries_[number - 1] : nullptr;
  }

  /// Returns the index of the first entry that is new.
  std::size_t update(const Item* newest) {
    listed_.clear();
    for (const Item* item = newest; item != nullptr; item = item->GetNext()) listed_.push_back(item);
    const std::size_t known = entries_.size();
    std::size_t next = 0;
    for (; !listed_.empty() && next < known; listed_.pop_back(), ++next) {
      if (entries_[next].item == listed_.back()) continue;
      const Entry* entry = find(listed_.back());
      if (entry == nullptr || entry < &entries_[next]) break;
      while (&entries_[next] != entry) entries_[next++].item = nullptr;
    }
    while (next < known) entries_[next++].item = nullptr;
    for (; !listed_.empty(); listed_.pop_back()) entries_.push_back({listed_.back(), ++last_id_, {}});
    index_from(known);
    return known;
  }

  /// Drops the entries of the items that have gone.
  void sweep() {
    if (std::erase_if(entries_, [](const Entry& entry) { return entry.item == nullptr; }) == 0) return;
    table_.clear();
    index_from(0);
  }

  std::vector<Entry>& entries() { return entries_; }

 private:
  // Every contact looks up two bodies at every step, and std::unordered_map is several times slower at it.
  struct Cell {
    const Item* item = nullptr;
    std::uint32_t number = 0;  ///< Of its entry, from 1.
  };

  Cell& cell_of(const Item* item) {
    std::size_t at = (std::uint64_t{reinterpret_cast<std::uintptr_t>(item)} * 0x9e3779b97f4a7c15) >> 32;
    for (;; ++at) {
      Cell& cell = table_[at & (table_.size() - 1)];
      if (cell.item == item || cell.item == nullptr) return cell;
    }
  }

  void index_from(std::size_t first) {
    if (table_.size() < 3 * entries_.size()) {
      table_.assign(std::bit_ceil(4 * entries_.size()), {});
      first = 0;
    }
    for (std::size_t i = first; i < entries_.size(); ++i) {
      if (const Item* item = entries_[i].item) cell_of(item) = {item, static_cast<std::uint32_t>(i + 1)};
    }
  }

  std::vector<Entry> entries_;
  std::vector<Cell> table_;
  std::vector<const Item*> listed_;
  std::uint32_t last_id_ = 0;
};

}  // namespace tickscope::box2d_detail
