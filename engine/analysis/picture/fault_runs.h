// Gathers the faults of one kind and reason that follow each other closely, so that a steady stutter is one
// row.
#pragma once

#include <map>

#include "engine/analysis/picture/picture_fault.h"

namespace tickscope::picture {

struct FaultRun {
  PictureFault fault;
  double from_ms = 0;
  double to_ms = 0;
  bool plain = true;    ///< False for stalls so brief that only a run of them is seen.
  bool certain = true;  ///< See Hold. The figures of one that is not may be those of an innocent stop.
  int blended = fault.blends ? 1 : 0;
  int joined = 1;
};

class FaultRuns {
 public:
  void add(FaultRun run);
  /// Null if there is none.
  const FaultRun* latest(PictureKind kind, PictureReason reason) const;
  /// In order of tick.
  std::vector<PictureFault> take(const MatchPeer& server, const MatchPeer& client) &&;

 private:
  struct Series {
    std::vector<FaultRun> runs;
    double pause_ms = 0;  ///< The longest within a run. It grows when there are too many.
  };
  std::map<std::pair<PictureKind, PictureReason>, Series> series_;
};

}  // namespace tickscope::picture
