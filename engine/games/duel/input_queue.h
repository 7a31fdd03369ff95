// One player's inputs for a run of ticks, as a peer holds them and as a packet carries them.
#pragma once

#include <deque>

#include "engine/games/duel/rules.h"

namespace tickscope::duel {

class InputQueue {
 public:
  explicit InputQueue(Tick first = {}) : first_(first) {}

  Tick first() const { return first_; }
  /// The tick of the next input to be pushed.
  Tick end() const { return first_ + std::ssize(inputs_); }
  std::size_t size() const { return inputs_.size(); }
  const PaddleInput& at(Tick tick) const { return inputs_.at(tick - first_); }

  void push(PaddleInput input) { inputs_.push_back(std::move(input)); }
  void drop_before(Tick tick) {
    for (; first_ < tick && !inputs_.empty(); ++first_) inputs_.pop_front();
  }

 private:
  Tick first_;
  std::deque<PaddleInput> inputs_;
};

}  // namespace tickscope::duel
