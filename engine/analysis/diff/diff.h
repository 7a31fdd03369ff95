// Finds where two recordings part.
#pragma once

#include "engine/analysis/diff/difference.h"
#include "engine/analysis/diff/pairing.h"

namespace tickscope {

struct DiffOptions {
  double tolerance = 0;             ///< Numbers this close count as equal.
  std::set<std::string> ignored{};  ///< Names of fields and values, or `hash`.
};

/// Its `tick` and `body` are A's. The body is empty if A cannot have it.
struct RunDifference : Difference {
  enum class Kind : std::uint8_t { motion, field, hash, shapes, lost, extent };

  Kind kind = Kind::motion;
  Tick tick_in_b{};
  std::optional<Key> written_id{};  ///< Of the body.
};
constexpr auto names_of(RunDifference::Kind) {
  return std::array{"motion", "field", "hash", "shapes", "lost", "extent"};
}

struct Comparison {
  std::optional<RunDifference> difference;  ///< The first.
  /// Those of other kinds that follow from a field or a hash: the first field, and the first motion.
  std::vector<RunDifference> later;
  std::string scene_difference;          ///< Where the two scenes differ, if both have one and they do.
  std::optional<Tick> input_difference;  ///< The first tick whose inputs differ.
  bool by_time = false;                  ///< The frames were paired by their times, and not by tick.
  bool only_shared = false;              ///< Bodies and fields that only one has were passed over.
  std::optional<Tick> both_lost;         ///< The first tick at which both are damaged.
  std::string message;                   ///< All of the above in a sentence or two.
  bool same() const { return !difference; }
};

/// Both need frames. The earliest difference in motion, fields, values or a capture's hashes comes before any
/// other: in shapes, a replay's hashes, lost ticks or the range of ticks.
Comparison compare(Pairing pairing, const DiffOptions& options, Progress& progress);
Comparison compare(const Recording& a, const Recording& b, double tolerance, Progress& progress);

/// The largest distance between a body's two positions, over a run of A's ticks.
struct ErrorSample {
  TickRange ticks;
  double error = 0;
  BodyId body{};
};

/// Covers the ticks that both have with at most `most_samples` runs, in order. Spikes are kept.
std::vector<ErrorSample> position_error(const Recording& a, const Recording& b, std::size_t most_samples,
                                        Progress& progress);

}  // namespace tickscope
