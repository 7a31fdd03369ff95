// Actions by tick: the queue that live play fills, and the script that a replay follows.
#pragma once

#include <map>
#include <span>

#include "tickscope/model/note.h"

namespace tickscope {

class InputLog {
 public:
  using Map = std::map<Tick, std::vector<Action>>;

  void add(Tick tick, Action action) { actions_[tick].push_back(std::move(action)); }
  void add(const Input& input) {
    for (const Action& action : input.actions) add(input.tick, action);
  }
  void replace(Tick tick, std::vector<Action> actions) {
    actions_.erase(tick);
    if (!actions.empty()) actions_.emplace(tick, std::move(actions));
  }
  void erase_from(Tick tick) { actions_.erase(actions_.lower_bound(tick), actions_.end()); }

  std::span<const Action> at(Tick tick) const {
    const auto found = actions_.find(tick);
    return found != actions_.end() ? std::span<const Action>(found->second) : std::span<const Action>();
  }
  const Map& by_tick() const { return actions_; }

  /// The first tick at which the two differ.
  std::optional<Tick> first_difference(const InputLog& other) const {
    const auto [mine, theirs] = std::ranges::mismatch(actions_, other.actions_);
    if (mine == actions_.end())
      return theirs == other.actions_.end() ? std::nullopt : std::optional(theirs->first);
    return theirs == other.actions_.end() ? mine->first : std::min(mine->first, theirs->first);
  }

 private:
  Map actions_;
};

}  // namespace tickscope
