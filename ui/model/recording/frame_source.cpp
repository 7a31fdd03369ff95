#include "ui/model/recording/frame_source.h"

#include "tickscope/model/error.h"

namespace tickscope::ui {

void FrameSource::fill(std::shared_ptr<File> file, Tick planned_last, std::string label, Job::Work work) {
  awaited_ = std::move(file);
  planned_last_ = planned_last;
  filling_.start(std::move(label), std::move(work));
}

void FrameSource::stop_filling() {
  filling_.cancel();
  take_in_frames();
}

void FrameSource::read_in_place(std::shared_ptr<const File> file, const FileVersion& version) {
  original_ = std::move(file);
  original_version_ = version;
  frames_in_place_ = recording_.header().has_frames;
}

void FrameSource::update() {
  filling_.poll();
  if (original_) check_original();
  take_in_frames();
}

std::optional<RecordingSnapshot> FrameSource::snapshot() const {
  if (!ready()) return std::nullopt;
  return RecordingSnapshot(snapshot_.of(recording_));
}

TickRange FrameSource::planned() const {
  const TickRange here = recording_.ticks();
  return {here.first, filling() ? std::max(here.last, planned_last_) : here.last};
}

bool FrameSource::overwritten() const {
  return overwritten_ || (original_ && !original_version_.fingerprint.is_start_of(*original_));
}

void FrameSource::check_original() {
  if (original_->stamp() == original_version_.stamp) return;
  overwritten_ = overwritten();
  if (!overwritten_) {
    original_version_ = FileVersion::of(*original_);
    return;
  }
  throw FileError(std::exchange(original_, nullptr)->name() +
                  " has been overwritten. It was too large to copy when it was opened, so the earlier run's "
                  "frames are gone. Open it again to see the new run.");
}

void FrameSource::take_in_frames() {
  if (awaited_) adopt_awaited();
  // A file that is read in place is shown as it was opened, whatever is written there later.
  if (!awaited_ && !frames_in_place_ && recording_.refresh()) snapshot_.invalidate();
}

void FrameSource::adopt_awaited() {
  try {
    Recording fresh(awaited_);
    if (fresh.empty()) return;
    recording_ = std::move(fresh);
    snapshot_.invalidate();
    awaited_.reset();
  } catch (const InputError&) {
    return;  // Its header is not written yet.
  }
}

}  // namespace tickscope::ui
