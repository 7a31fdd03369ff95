#include "ui/model/recording/open_recording.h"

namespace tickscope::ui {

OpenRecording::OpenRecording(std::string title, Recording recording)
    : name(std::move(title)), frames(std::move(recording)) {}

OpenRecording::OpenRecording(const LoadedFile& file, const GameFactory& make_game, bool still_growing)
    : OpenRecording(file.name, file.recording) {
  storage = {.saved = file.saved, .unsaved = file.unsaved};
  frames.growing = still_growing;
  if (file.match) match.set(*file.match);
  if (file.saved) marks.set_saved(file.saved->marks());
  if (file.read_in_place) frames.read_in_place(file.read_in_place, file.saved->version);
  loading_ = file.partial;
  if (!still_growing && !loading_) integrity.check(recording(), make_game);
  if (header().has_frames) return;
  storage.inputs_only = recording();
  const auto out = File::temporary(recording().name());
  frames.fill(out, recording().ticks().last, "Simulating",
              [this, replay = recording(), out, make_game](Progress& progress) -> Job::Finish {
                return [this, result = fill_frames(replay, make_game, out, progress)] {
                  integrity.set_verification(result);
                };
              });
}

OpenRecording::~OpenRecording() = default;

void OpenRecording::update(bool in_view) {
  frames.update();
  if (!loading_) results_.update(in_view);
}

void OpenRecording::list_jobs(JobList& jobs) {
  frames.list_jobs(jobs);
  results_.list_jobs(jobs);
}

void OpenRecording::writing_ended(const GameFactory& make_game) {
  frames.growing = false;
  update();
  integrity.check(recording(), make_game);
}

void OpenRecording::finish_loading(const LoadedFile& whole, const GameFactory& make_game) {
  storage.saved = whole.saved;
  if (whole.saved) marks.set_saved(whole.saved->marks());
  loading_ = false;
  writing_ended(make_game);
}

const FindingSource& OpenRecording::source_of(const FindingKind& kind) const {
  for (const FindingSource* source : finding_sources) {
    if (&source->kind() == &kind) return *source;
  }
  throw std::logic_error(noun_of(kind) + " is missing from finding_sources");
}

}  // namespace tickscope::ui
