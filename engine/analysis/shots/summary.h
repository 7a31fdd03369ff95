// Shots across a whole match: rates, the spread of the time error, and the search for a better policy.
#pragma once

#include "engine/analysis/shots/verdict.h"

namespace tickscope {

struct Tally {
  std::size_t shots = 0;
  std::size_t agreed = 0;
  std::size_t denied = 0;
  std::size_t gifted = 0;
  std::size_t behind_cover = 0;

  void add(const Verdict& verdict);
  /// The shots that have a `client` part.
  std::size_t known() const { return agreed + denied + gifted; }
  /// A share of those; empty if there are none.
  std::optional<double> agreement() const {
    return known() > 0 ? std::optional(static_cast<double>(agreed) / static_cast<double>(known()))
                       : std::nullopt;
  }
};

struct MatchSummary {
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
  std::string systematic;  ///< Such as "The server is always one tick late."; empty if there is no pattern.
};

MatchSummary summarize(std::span<const Verdict> verdicts, const Header& header);

struct Trial {
  Policy policy;
  double agreement = 0;  ///< Both are shares of the shots that have a `client` part.
  double behind_cover = 0;
};

struct Tuning {
  /// Best first; the first is the one recommended. Empty if no shot has a `client` part.
  std::vector<Trial> trials;
  Trial current;  ///< The shots as the game decided them, with the header's policy.
  std::string advice;
};

/// Sweeps the time source, the maximum rewind and a constant offset. Each shot is judged alone, on the
/// recorded world.
Tuning tune(const Recording& recording, std::span<const Shot> shots, Progress& progress);

/// The trials with this time source and no offset, by maximum rewind: one line of a plot.
std::vector<Trial> curve_of(const Tuning& tuning, TimeSource time);
/// Each time source's best trial with no offset, and its best with one if that is better. Best first.
std::vector<Trial> highlights_of(const Tuning& tuning);

/// What to keep in mind about any shots that were judged anew.
inline constexpr std::string_view what_if_caveat =
    "Each shot is judged alone, on the recorded world. Under another policy other players would have been "
    "hit, "
    "and the match would have gone differently.";

/// Such as "97.5%", or "-" for none. Only all and nothing round to 100% and 0%.
std::string percent_text(std::optional<double> share);

/// As the flags that select it, such as "--time view --max-rewind-ms 250", in a recording whose own
/// policy is `base`.
std::string policy_flags(const Policy& policy, const Policy& base = {});

}  // namespace tickscope
