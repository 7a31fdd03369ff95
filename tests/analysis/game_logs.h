// Opens the logs that tests write out.
#pragma once

#include "engine/store/open.h"
#include "tests/support/game_log.h"

namespace tickscope::test {

inline Recording recording_of(const GameLog& log) {
  Warnings warnings;
  Progress progress;
  return open_recording(File::holding("game.jsonl", log.text()), warnings, progress);
}

}  // namespace tickscope::test
