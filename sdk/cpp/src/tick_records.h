// One pass over one tick, as it goes from the game's thread to the writer's.
#pragma once

#include "tickscope/model/frame.h"
#include "tickscope/model/note.h"

namespace tickscope::recording {

struct TickRecords {
  Frame frame;  ///< One that is `lost` stands for ticks that were left out, and has no bodies.
  std::vector<Note> notes;
  bool goes_back = false;  ///< It is a rollback to the frame's tick.
  bool restored = false;   ///< The frame of a rollback has the bodies as they were restored.
};

/// Whether something of this tick belongs to the pass that went back to `back` and has reached `now`.
inline bool is_since(Tick tick, Tick back, Tick now) { return tick > back && tick <= now; }

constexpr const char* rollback_needs_jsonl =
    "a .tickrec cannot take a rollback as it happens; write a .jsonl, and `tickscope convert` it later";

}  // namespace tickscope::recording
