// Compares where a client drew bodies with where another log has them.
#pragma once

#include "engine/store/match/match.h"

namespace tickscope {

struct PoseAgreement {
  std::size_t tried = 0;  ///< Moving bodies, in some of the client's frames.
  std::size_t found = 0;  ///< Of those, how many the other log has in about the same place.
  /// What to add to the client's time to get that of the world that it drew. Empty if no one value fits.
  std::optional<double> shift_ms;

  /// Whether it is enough to say that the two are not of the same match.
  bool rules_out() const { return tried >= 6 && found * 5 < tried; }
};

/// Looks only around the time that the client's clock gives, and finds no shift.
PoseAgreement check_poses(const MatchPeer& client, const MatchPeer& other);
/// Looks through all of the other log.
PoseAgreement search_poses(const MatchPeer& client, const MatchPeer& other, Progress& progress);

}  // namespace tickscope
