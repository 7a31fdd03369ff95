// How often and how far a log went back, how much of it is final, and its passes over any one tick.
#pragma once

#include "engine/store/field_log.h"
#include "engine/store/passes/pass_reader.h"

namespace tickscope {

struct RollbackSummary {
  std::size_t count = 0;
  std::int64_t deepest = 0;       ///< In ticks, like the next.
  std::int64_t resimulated = 0;   ///< The depths added up.
  std::optional<Tick> confirmed;  ///< Of its highest `confirm`.
  Tick reached{};                 ///< The recording goes on beyond this if it ends in the middle of a pass.

  /// It gives each rollback to `take`, in order of tick.
  static RollbackSummary of(const Recording& recording, Progress& progress,
                            const std::function<void(const Rollback&)>& take = {});
  /// The last frame that rests on no guess.
  Tick last_final() const { return std::min(reached, confirmed.value_or(reached)); }
};

inline std::int64_t depth_of(const Rollback& rollback) {
  return std::max<std::int64_t>(rollback.from - rollback.tick, 0);
}

/// What it takes to look at any tick without reading the log from its start. It holds every rollback.
class PassIndex {
 public:
  PassIndex(const Recording& recording, Progress& progress);

  const RollbackSummary& summary() const { return summary_; }
  /// In order of tick.
  const std::vector<Rollback>& rollbacks() const { return rollbacks_; }
  /// The stored ticks among these, with all their passes. The recording must be the one that it was made
  /// from.
  std::vector<TickPasses> passes_over(const Recording& recording, TickRange range) const;

 private:
  std::vector<Rollback> rollbacks_;
  RollbackSummary summary_;
  std::vector<std::size_t> latest_;  ///< For each rollback, the index of the latest pass up to it.
  std::int64_t farthest_ = 0;        ///< How far any pass began behind the highest tick reached by then.
  FieldLog fields_;
};

}  // namespace tickscope
