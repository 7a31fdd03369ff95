// Plays one paddle, from what its own peer shows.
#pragma once

#include "engine/games/duel/rules.h"

namespace tickscope::duel {

/// A plain value. Like a person, it holds an input for a while, so most guesses at it are right.
class Bot {
 public:
  Bot(std::size_t seat, Random random) : seat_(seat), random_(random) {}

  const PaddleInput& play(const World& world, const Tally& tally, double now_ms);
  std::uint64_t hash(std::uint64_t seed) const;

 private:
  PaddleInput decide(const World& world, const Tally& tally);

  std::size_t seat_;
  Random random_;
  PaddleInput held_;
  double decide_at_ms_ = 0;
};

}  // namespace tickscope::duel
