// Simulates a replay again: to check it, to fill in its frames, or to see it through a player's eyes.
#pragma once

#include "engine/sim/simulation.h"
#include "engine/store/notes.h"
#include "tickscope/model/error.h"

namespace tickscope {

/// Where a simulation parted from what was recorded.
struct Divergence {
  Tick tick{};
  std::optional<BodyId> body;
  std::string field;     ///< Such as `position`, `exists` or `hash`.
  std::string recorded;  ///< The two values, as JSON.
  std::string simulated;
  std::string message;  ///< One sentence, which also names any difference in build or game version.
};

struct Verification {
  std::optional<Divergence> divergence;
  Tick checked_to{};    ///< The last tick that matched.
  std::string stopped;  ///< Why it could not check to the end, such as inputs lost to damage. Usually empty.
  std::vector<TickRange> gaps;  ///< The ticks lost to damage. If there are any, `stopped` says so.
  bool ok() const { return !divergence && stopped.empty(); }
};

/// Compares every tick's hash, and the stored frames and shots if there are any. Throws InputError for a
/// capture.
Verification verify(const Recording& replay, const GameFactory& make_game, Progress& progress);

/// As `verify`, and then rolls back and simulates again at every tick, to find state that the game does not
/// save. In such a divergence, `recorded` is the value of a run that never rolled back.
Verification sync_test(const Recording& replay, const GameFactory& make_game, Progress& progress);

/// Simulates an inputs-only replay into `out` as a .tickrec with frames, keeping its marks and unknown
/// records. Another thread may read `out` as it grows. It goes on past a divergence, and keeps the
/// recorded hashes, so that the copy diverges as well. Throws InputError if this build lacks the game.
Verification fill_frames(const Recording& replay, const GameFactory& make_game,
                         const std::shared_ptr<File>& out, Progress& progress);
/// The recording itself if it has frames, or else a temporary one made by `fill_frames`, with a warning if
/// that diverged.
Recording with_frames(const Recording& recording, const GameFactory& make_game, Warnings& warnings,
                      Progress& progress);

/// Writes a capture to `out` whose frame T is what this player's client showed at tick T.
void record_view(const Recording& replay, const GameFactory& make_game, BodyId player,
                 const std::shared_ptr<File>& out, Progress& progress);

}  // namespace tickscope
