// Finds where each client's prediction parted from the server, and how often that moved each player.
#pragma once

#include "engine/analysis/prediction/state.h"
#include "engine/store/match/match.h"

namespace tickscope {

/// One client's share of a match's mispredictions.
struct PlayerCorrections {
  std::string peer;
  std::size_t inputs = 0;  ///< Those that were compared with the server's.
  double seconds = 0;      ///< The length of its log.
  std::size_t count = 0;
  std::optional<double> median_distance{};
  std::optional<double> worst_distance{};
  std::vector<std::pair<CorrectionCause, std::size_t>> causes{};  ///< The commonest first.

  double per_minute() const { return seconds > 0 ? 60 * static_cast<double>(count) / seconds : 0; }
};

struct CorrectionReport {
  std::vector<Misprediction> mispredictions;  ///< By the server's tick, with ids from 1.
  std::vector<PlayerCorrections> players;     ///< Each client that has any record to compare.
  std::vector<std::string> unchecked;         ///< Sentences on what the logs leave out.

  /// Works out the players' figures again, after some mispredictions have been taken out.
  void tally();
};

/// Whether it has a server and a client.
bool can_have_corrections(const Match& match);
/// Throws InputError if it has not. If `peer` names a client, only that one is checked. Memory grows only
/// with what it finds.
CorrectionReport find_corrections(const Match& match, prediction::Tolerance tolerance, Progress& progress,
                                  const std::optional<std::string>& peer = {});

}  // namespace tickscope
