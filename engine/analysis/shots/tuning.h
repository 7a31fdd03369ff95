// The search for the rewind policy under which shooters and the server agree most.
#pragma once

#include "engine/analysis/shots/summary.h"

namespace tickscope {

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
    "hit, and the match would have gone differently.";

/// As the flags that select it, such as "--time view --max-rewind-ms 250", in a recording whose own
/// policy is `base`.
std::string policy_flags(const Policy& policy, const Policy& base = {});

}  // namespace tickscope
