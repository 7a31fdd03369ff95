// The attacks in one log, with what became of their projectiles.
#pragma once

#include <map>

#include "engine/store/recording.h"

namespace tickscope {

/// It refers to the recording.
class AttackLog {
 public:
  struct Flight {
    /// Empty if it has hit nothing yet, and still flies at the end of the log.
    std::optional<std::vector<BodyId>> hits;
    std::string part;
    Tick last{};  ///< The tick by which it had gone.
    float distance = 0;
  };

  AttackLog(const Recording& recording, Progress& progress);
  Flight flight_of(BodyId shooter, const Attack& attack, Tick tick) const;

  std::vector<Shot> shots;
  std::vector<Fire> fires;

 private:
  const Recording* recording_;
  std::multimap<std::pair<BodyId, Key>, ProjectileHit> hits_;
  /// Games use a key again, and a hit belongs to the last attack that had it.
  std::map<std::pair<BodyId, Key>, std::set<Tick>> launches_;
};

}  // namespace tickscope
