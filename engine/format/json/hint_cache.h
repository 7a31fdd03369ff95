// Remembers what was guessed about a log's unknown keys. A guess costs more than reading a whole record.
#pragma once

#include <optional>
#include <set>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

namespace tickscope {

/// What key_hints.h says of a key, in an object with these known ones.
struct UnknownKey {
  UnknownKey(std::string_view name, std::span<const std::string_view> beside);

  std::string key;
  std::vector<std::string> known;
  std::optional<std::string_view> place;
  std::string nearest;
  bool close = false;
  std::set<std::string> warned_at;  ///< Paths.
};

class HintCache {
 public:
  /// Valid until the next call.
  UnknownKey& about(std::string_view key, std::span<const std::string_view> known);

  /// Says that no further warning would be shown.
  void stop_warning() { warned_enough_ = true; }
  bool has_warned_enough() const { return warned_enough_; }

 private:
  std::unordered_multimap<std::size_t, UnknownKey> by_hash_;
  bool warned_enough_ = false;
};

}  // namespace tickscope
