#include "engine/format/json/hint_cache.h"

#include <algorithm>

#include "engine/format/json/key_hints.h"
#include "engine/format/json/word.h"

namespace tickscope {

UnknownKey::UnknownKey(std::string_view name, std::span<const std::string_view> beside)
    : key(name), known(beside.begin(), beside.end()), place(proper_place(name, beside)) {
  const KeyHint hint = nearest_key(name, beside);
  nearest = hint.nearest;
  close = hint.close;
}

UnknownKey& HintCache::about(std::string_view key, std::span<const std::string_view> known) {
  // A game may put ids or names into its keys, and memory must not grow with the log.
  constexpr std::size_t most_kept = 2048;
  constexpr std::size_t most_key_bytes = 64;  // No guess looks further.
  key = key.substr(0, most_key_bytes);
  const auto is_same = [](std::string_view a, std::string_view b) {
    return a.size() == b.size() && (a.size() <= 8 ? head_of(a) == head_of(b) : a == b);
  };
  const std::size_t hash = head_of(key) + (key.size() > 8 ? std::hash<std::string_view>()(key) : 0);
  for (auto found = by_hash_.find(hash); found != by_hash_.end() && found->first == hash; ++found) {
    UnknownKey& entry = found->second;
    if (is_same(entry.key, key) && std::ranges::equal(entry.known, known, is_same)) return entry;
  }
  if (by_hash_.size() == most_kept) by_hash_.clear();
  return by_hash_.emplace(hash, UnknownKey(key, known))->second;
}

}  // namespace tickscope
