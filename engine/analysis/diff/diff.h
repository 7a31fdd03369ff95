// Finds where two recordings part.
#pragma once

#include "engine/analysis/diff/difference.h"
#include "engine/store/recording.h"

namespace tickscope {

struct Comparison {
  std::optional<Difference> difference;  ///< The first, in the frames.
  std::string scene_difference;          ///< Where the two scenes differ, if both have one and they do.
  std::optional<Tick> input_difference;  ///< The first tick whose inputs differ.
  std::string message;                   ///< All of the above in a sentence or two.
  bool same() const { return !difference; }
};

/// Both need frames. Values within `tolerance` of each other count as equal. A difference in the bodies'
/// motion comes before any other: in shapes, hashes, lost ticks, the rate or the range of ticks.
Comparison compare(const Recording& a, const Recording& b, double tolerance, Progress& progress);

/// The largest distance between a body's two positions, over a run of ticks.
struct ErrorSample {
  TickRange ticks;
  double error = 0;
  BodyId body{};
};

/// Covers the ticks that both have with at most `most_samples` runs, in order. Spikes are kept.
std::vector<ErrorSample> position_error(const Recording& a, const Recording& b, std::size_t most_samples,
                                        Progress& progress);

}  // namespace tickscope
