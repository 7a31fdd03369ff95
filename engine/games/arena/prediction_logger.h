// Writes the `step`, `correct` and `override` records of the arena's server and clients.
#pragma once

#include <map>

#include "engine/games/arena/motion.h"
#include "engine/games/arena/setup.h"
#include "engine/sim/match/journal.h"

namespace tickscope::arena {

/// Each `tick` is that of the first frame to show the result. It refers to the setup and the journal.
class PredictionLogger {
 public:
  PredictionLogger(const Setup& setup, Journal& journal)
      : setup_(&setup), journal_(&journal), clients_(setup.players.size()) {}

  void overridden(std::size_t seat, Tick tick, const Motion& motion, std::string why);
  void stepped(std::size_t seat, Tick tick, const Step& step);
  /// For a step that Box2D has yet to take. `observe` logs it, with the state that it finds in the next
  /// frame.
  void steered(std::size_t seat, Step step) { unfinished_.emplace_back(seat, std::move(step)); }
  void observe(const Frame& frame);

  void predicted(std::size_t seat, Tick tick, const Step& step);
  /// Logs nothing if this only repeats the client's earlier results, as most snapshots do.
  void corrected(std::size_t seat, Tick tick, Tick acknowledged, const Motion& motion,
                 std::span<const Step> replay);

 private:
  struct Logged {
    std::map<Tick, Motion> results;  ///< The latest after each command, back to the acknowledged one.
    Tick newest{-1};
  };

  void add_step(std::size_t peer, std::size_t seat, Tick tick, const Step& step, bool replay);

  const Setup* setup_;
  Journal* journal_;
  std::vector<Logged> clients_;
  std::vector<std::pair<std::size_t, Step>> unfinished_;
};

}  // namespace tickscope::arena
