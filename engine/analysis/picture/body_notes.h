// What a log's notes say of a body in a few ticks. Notes are slow to read, so only those asked for are.
#pragma once

#include "engine/store/recording.h"

namespace tickscope::picture {

/// It refers to the log.
class BodyNotes {
 public:
  struct Summary {
    int steps = 0;
    int corrections = 0;
    std::optional<std::string> overridden;  ///< With the reason.
  };

  explicit BodyNotes(const Recording& log) : log_(&log) {}
  Summary of(BodyId body, TickRange ticks);

 private:
  const Recording* log_;
  std::optional<TickRange> covered_;
  std::vector<std::tuple<Tick, BodyId, Summary>> notes_;
};

}  // namespace tickscope::picture
