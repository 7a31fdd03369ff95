// Shots across a whole match: their rates, causes and the spread of the time error.
#pragma once

#include "engine/analysis/shots/review/match_verdict.h"

namespace tickscope {

struct Tally {
  std::size_t shots = 0;
  std::size_t agreed = 0;
  std::size_t denied = 0;
  std::size_t gifted = 0;
  std::size_t behind_cover = 0;
  std::size_t other_part = 0;  ///< Those of the denied that hit the same body on both sides.

  /// Such as "12 denied".
  std::string denied_text() const;
  void add(const Verdict& verdict);
  /// The shots that have a `client` part.
  std::size_t known() const { return agreed + denied + gifted; }
  /// A share of those; empty if there are none.
  std::optional<double> agreement() const {
    return known() > 0 ? std::optional(static_cast<double>(agreed) / static_cast<double>(known()))
                       : std::nullopt;
  }
};

struct ShotSummary {
  struct Player {
    BodyId id{};
    std::string name;
    double mean_rtt_ms = 0;
    Tally tally;
  };
  struct Bin {
    double from_ms = 0;
    double to_ms = 0;
    Tally tally;
  };

  Tally total;
  std::vector<Player> players;                        ///< By id.
  std::vector<std::pair<Cause, std::size_t>> causes;  ///< Of the disputes, commonest first.
  std::vector<Bin> time_errors;                       ///< Even bins, in order.
  std::vector<Bin> latencies;                         ///< Even bins of round trip, in order.
  MatchVerdict verdict;
};

ShotSummary summarize(std::span<const Verdict> verdicts, const Header& header);

/// Such as "97.5%", or "-" for none. Only all and nothing round to 100% and 0%.
std::string percent_text(std::optional<double> share);

}  // namespace tickscope
