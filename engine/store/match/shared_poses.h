// Compares where a client drew bodies with where another log has them.
#pragma once

#include "engine/store/match/match.h"

namespace tickscope {

struct PoseAgreement {
  std::size_t tried = 0;  ///< Non-static bodies that both logs have, in some of the client's frames.
  std::size_t found = 0;  ///< Of those, how many the other log has in about the same place.
  /// What to add to the client's time to get that of the world that it drew. Empty if no one value fits.
  std::optional<double> shift_ms;

  std::size_t frames = 0;  ///< How many of the client's were tried.
  /// The same counts without the bodies at rest, which two matches on one map may have in the same places.
  std::size_t tried_in_motion = 0;
  std::size_t found_in_motion = 0;
  bool follows_a_body = false;  ///< One body in motion was found nearly every time.

  /// Whether it is enough to say that the two are not of the same match.
  bool rules_out() const { return frames >= 3 && tried >= 6 && found * 5 < tried && !follows_a_body; }
  /// Whether it is enough to say that they are.
  bool confirms() const { return found_in_motion >= 3 && found_in_motion * 2 >= tried_in_motion; }
  bool is_doubtful() const {
    return rules_out() || (frames >= 3 && tried_in_motion >= 6 && found_in_motion * 3 < tried_in_motion);
  }
};

/// Looks only around the time that the client's clock gives, and finds no shift.
PoseAgreement check_poses(const MatchPeer& client, const MatchPeer& other);
/// Looks through all of the other log, for the one shift in time at which the most are found.
PoseAgreement search_poses(const MatchPeer& client, const MatchPeer& other, Progress& progress);

/// Whether any body is seen in two places, going by a few frames.
bool has_motion(const Recording& log);

/// Which bodies two logs have in common, going by a few frames of each.
struct SharedBodies {
  bool any = false;
  bool both_have_actors = false;  ///< Each has a body that is not static.
  bool both_have_scenery = false;

  static SharedBodies of(const MatchPeer& a, const MatchPeer& b);
};

}  // namespace tickscope
