// Completes the mispredictions whose cause is `rules`, with what only the whole of the logs can tell.
#pragma once

#include "engine/analysis/prediction/state.h"
#include "engine/store/match/match.h"

namespace tickscope::prediction {

struct ClientFindings {
  const MatchPeer* client;
  std::vector<Misprediction>* found;
  double untested_share;  ///< Of its first passes, leaving out those that changed nothing. See Coverage.
};

/// Adds the game's `fields` that differ between the sides, and whether the logs have contacts. A replay that
/// went wrong from another state than its first pass becomes `replay` if the client's first passes have no
/// such fault.
void review_rules(const MatchPeer& server, std::span<const ClientFindings> clients, Tolerance tolerance,
                  Progress& progress);

}  // namespace tickscope::prediction
