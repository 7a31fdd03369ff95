// Finds the cause of a dispute by taking away the differences between the two sides, one at a time.
#pragma once

#include "engine/analysis/shots/lifecycle.h"

namespace tickscope {

/// One test of a ray or a swing, with some of the differences taken away.
struct Attempt {
  Moment world;
  AttackQuery query;
  double time_ms = 0;
  Call call;
};

struct Diagnosis {
  Cause cause = Cause::unexplained;
  /// On either side of the step that ended the dispute. If none did, both are the last attempt.
  Attempt before;
  Attempt after;
  std::map<BodyId, Crossing> crossings;
};

/// The shot must be disputed, and no projectile.
Diagnosis find_cause(const Sides& sides);
/// The sentences that give the cause of a dispute over `target`.
CauseStory cause_story(const Sides& sides, const Diagnosis& diagnosis, Outcome outcome, BodyId target);
/// Those of `server_query`. `right` is the server's own test, as it should have come out.
CauseStory query_story(const Sides& sides, const Attempt& right);

}  // namespace tickscope
