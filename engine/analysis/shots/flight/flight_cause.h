// Finds why the two sides disagree on a projectile, by flying it again with their differences taken away.
#pragma once

#include "engine/analysis/shots/sides.h"

namespace tickscope {

struct FlightDiagnosis {
  Cause cause = Cause::unexplained;
  /// On either side of the step that ended the dispute. If none did, both are the last test.
  FlightTest before;
  FlightTest after;
  std::optional<BodyId> wall;  ///< If that is what the server's projectile went through.
  bool touches_wall = false;   ///< At one of its steps.
  bool graze = false;          ///< So near a thing that a tick's difference in the game's order decides it.
};

/// The shot must be disputed, and have a flight.
FlightDiagnosis find_flight_cause(const Sides& sides);

/// The sentences that give the cause of a dispute over `target`.
CauseStory flight_story(const Sides& sides, const FlightDiagnosis& diagnosis, BodyId target);

}  // namespace tickscope
