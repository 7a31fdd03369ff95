#include "ui/model/recording/integrity.h"

namespace tickscope::ui {
namespace {

std::vector<TickRange> gaps_in(const RecordingSnapshot& frames, Progress& progress) {
  return frames.copy().find_gaps(&progress);
}

}  // namespace

Integrity::Integrity(DerivedResults& results)
    : gaps_(results,
            {.label = "Checking for damage", .inputs = [this] { return checked_; }, .compute = gaps_in}),
      verification_(results,
                    {.label = "Verifying", .inputs = [this] { return replay_; }, .compute = verify_replay}) {}

void Integrity::check(const Recording& recording, const GameFactory& make_game) {
  checked_ = RecordingSnapshot(std::make_shared<const Recording>(recording));
  if (recording.header().replayable() && recording.header().has_frames)
    replay_ = Replay{*checked_, {make_game}};
  gaps_.start_if_stale();
  verification_.start_if_stale();
}

std::span<const TickRange> Integrity::gaps() const {
  if (const std::vector<TickRange>* found = gaps_.latest()) return *found;
  return {};
}

Verification Integrity::verify_replay(const Replay& replay, Progress& progress) {
  try {
    return verify(replay.frames.copy(), replay.make_game.value, progress);
  } catch (const InputError& error) {
    return {.stopped = error.what()};  // The stored frames are still good to look at.
  }
}

}  // namespace tickscope::ui
