// Gives 32-bit numbers to one log's ids that are strings or do not fit, and gives the ids back for reports.
#pragma once

#include <memory>
#include <optional>
#include <set>
#include <unordered_map>
#include <vector>

#include "tickscope/model/ids.h"

namespace tickscope {

/// A string is in quotes, to tell "7" from 7.
inline std::string quoted_key(const Key& key) { return key.is_string ? '"' + key.text + '"' : key.text; }

/// Bodies, joints and shots share it. An id that fits is its own number, unless that has been given away.
/// Two logs number their ids apart, so an id goes from one to the other as a Key.
class IdTable {
 public:
  struct Alias {
    std::uint32_t number = 0;
    Key id;
  };
  static constexpr std::uint32_t first_alias = 0xC000'0000;

  /// The id's number. One that needs an alias gets it now.
  std::uint32_t number_for(const Key& id);
  std::uint32_t number_for(std::uint32_t id) { return id < first_alias ? id : number_for(Key::of(id)); }
  /// Empty if the log cannot have this id.
  std::optional<std::uint32_t> find(const Key& id) const;
  /// For what a user types, which shows no difference between "7" and 7: the string, if the log has it.
  std::optional<std::uint32_t> find_typed(const std::string& text) const;

  /// Null for a number that stands for itself.
  const Key* alias_of(std::uint32_t number) const;
  Key written(std::uint32_t number) const;
  template <class Id>
  std::string text(Id id) const {
    return written(raw(id)).text;
  }
  template <class Id>
  std::string quoted(Id id) const {
    return quoted_key(written(raw(id)));
  }

  /// By ascending number.
  const std::vector<Alias>& aliases() const { return aliases_; }
  /// Takes in a stored one. It is left out if it does not follow the others.
  void add(Alias alias);

 private:
  std::vector<Alias> aliases_;
  std::unordered_map<std::string, std::uint32_t> of_strings_, of_integers_;
  std::set<std::uint32_t> taken_;  ///< Ids from `first_alias` up that stand for themselves.
};

using IdTableRef = std::shared_ptr<const IdTable>;

/// The same body in another log. Empty if that log cannot have it.
std::optional<BodyId> translate(BodyId id, const IdTable& from, const IdTable& to);

}  // namespace tickscope
