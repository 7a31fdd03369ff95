#include "ui/model/follower.h"

#include <mutex>

#include "engine/platform/folders.h"
#include "engine/store/follow.h"

namespace tickscope::ui {

/// What the thread that follows has found so far.
struct Follower::Found {
  std::mutex mutex;
  std::optional<LoadedFile> file;  ///< Until it becomes the document.
  Warnings warnings;
  FileVersion version;
};

void Follower::start(const std::filesystem::path& path) {
  if (const std::string warning = temporary_folder().warning; !warning.empty()) services_->warn({warning});
  found_ = std::make_shared<Found>();
  const auto ready = [path, found = found_](const File& source, Recording recording) {
    const std::scoped_lock lock(found->mutex);
    found->file = LoadedFile::copied(path, source, found->version, std::move(recording), found->warnings);
  };
  const auto grew = [found = found_](const FileVersion& version) {
    const std::scoped_lock lock(found->mutex);
    found->version = version;
  };
  job_.start("Waiting for " + path.filename().string(),
             [this, path, ready, grew](Progress& progress) -> Job::Finish {
               Warnings warnings;
               const FollowEnd end = follow(path, {ready, grew}, warnings, progress);
               return [this, end, warnings] {
                 take_in_found();
                 if (OpenRecording* recording = growing_recording())
                   recording->writing_ended(services_->make_game);
                 services_->warn(warnings);
                 if (end == FollowEnd::finished) {
                   services_->say(Message::Level::info, "The game has ended the recording.");
                 } else if (document_ != nullptr) {
                   document_->rescue_original(end == FollowEnd::shortened
                                                  ? "has been cut short or started afresh"
                                                  : "has been started afresh");
                 }
               };
             });
}

void Follower::reset() {
  job_.cancel();
  found_.reset();
  document_ = nullptr;
}

void Follower::update() {
  services_->attempt([&] { job_.poll(); });
  services_->attempt([&] { take_in_found(); });
  if (OpenRecording* recording = growing_recording(); recording != nullptr && !active())
    services_->attempt([&] { recording->writing_ended(services_->make_game); });
}

void Follower::list_jobs(JobList& jobs) {
  if (document_ == nullptr) jobs.push_back(&job_);
}

OpenRecording* Follower::growing_recording() const {
  return document_ != nullptr && document_->current()->frames.growing ? document_->current().get() : nullptr;
}

void Follower::take_in_found() {
  if (!found_) return;
  const std::scoped_lock lock(found_->mutex);
  if (const auto file = std::exchange(found_->file, std::nullopt)) {
    document_ = &open_(*file);
    services_->note_used(document_->origin());
    services_->warn(found_->warnings);
    file->announce(*services_);
  }
  OpenRecording* recording = growing_recording();
  if (recording == nullptr || !recording->storage.saved) return;
  recording->storage.saved->version = found_->version;
  recording->storage.saved->outgrown = false;
}

}  // namespace tickscope::ui
