// The attacks in one log, with what became of their projectiles.
#pragma once

#include <map>

#include "engine/store/recording.h"

namespace tickscope {

/// It refers to the recording.
class AttackLog {
 public:
  struct Ending {
    /// Empty if it has hit nothing yet, and still flies at the end of the log or at a gap.
    std::optional<std::vector<BodyId>> hits;
    std::string part;
    Tick last{};  ///< The tick by which it had gone.
  };

  AttackLog(const Recording& recording, Progress& progress);
  Ending ending_of(BodyId shooter, const Attack& attack, Tick tick) const;
  /// That of the shooter's own copy, in a log that holds both sides.
  Ending client_ending_of(BodyId shooter, const Attack& attack, Tick tick) const;

  std::vector<Shot> shots;
  std::vector<Fire> fires;
  /// Every id that a projectile has had.
  std::set<BodyId> projectiles;

 private:
  void add_hits(BodyId shooter, const Attack& attack, Tick tick, bool of_client, Ending& ending) const;

  const Recording* recording_;
  std::multimap<std::tuple<BodyId, Key, Tick>, ProjectileHit> hits_;
  /// Games use a key again, and a hit belongs to the last attack that had it.
  std::map<std::pair<BodyId, Key>, std::set<Tick>> launches_;
};

}  // namespace tickscope
