#include "ui/model/follower.h"

#include <mutex>

#include "engine/platform/folders.h"
#include "engine/store/follow.h"
#include "engine/store/match/follow_match.h"
#include "engine/store/match/open_match.h"

namespace tickscope::ui {

namespace {

/// Marks are saved against the file as it stands, for as long as it holds the run that is shown.
void keep_up_with_log(Storage& storage) {
  if (std::error_code error; !storage.saved || !std::filesystem::is_regular_file(storage.path(), error))
    return;
  const auto log = File::open(storage.path());
  if (storage.saved->version.change_in(*log) == FileChange::rewritten) return;
  storage.saved->version = FileVersion::of(*log);
  storage.saved->outgrown = false;
}

}  // namespace

/// What the thread that follows has found so far.
struct Follower::Found {
  std::mutex mutex;
  std::optional<LoadedFile> file;  ///< Until it becomes the document.
  Warnings warnings;
  FileVersion version;
  std::optional<Match> match;  ///< The latest state of a folder, until it is taken in.
  bool ended = false;
};

void Follower::start(const std::filesystem::path& path) {
  if (const std::string warning = temporary_folder().warning; !warning.empty()) services_->warn({warning});
  found_ = std::make_shared<Found>();
  std::error_code error;
  const bool folder = is_folder(path) || (!path.has_extension() && !std::filesystem::exists(path, error));
  folder ? start_on_folder(path) : start_on_file(path);
}

void Follower::start_on_folder(const std::filesystem::path& folder) {
  const auto take = [found = found_](std::optional<Match> match, Warnings warnings, bool ended) {
    const std::scoped_lock lock(found->mutex);
    std::ranges::move(warnings, std::back_inserter(found->warnings));
    if (!match) return;
    found->match = std::move(match);
    found->ended = ended;
  };
  job_.start("Waiting for logs in " + last_name_of(folder),
             [folder, take](Progress& progress) -> Job::Finish { follow_match(folder, take, progress); });
}

void Follower::start_on_file(const std::filesystem::path& path) {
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

void Follower::take_in_match(Match match, bool ended) {
  OpenRecording* open = document_ != nullptr ? document_->current().get() : nullptr;
  const MatchPeer* before = open != nullptr ? match.find(open->match->main().name) : nullptr;
  if (before == &match.main() && &before->recording.file() == &open->recording().file()) {
    for (const MatchPeer& peer : match.peers) {
      if (open->match->find(peer.name) == nullptr)
        services_->say(Message::Level::info, peer.name + " has joined.");
    }
    open->match.set(std::move(match));
    keep_up_with_log(open->storage);
  } else {
    // A log that has started afresh has written over the run that is open, which is kept when it closes.
    if (before == &match.main()) open->storage.only_copy = true;
    const std::filesystem::path folder = match.name;
    Warnings warnings;
    const std::shared_ptr<const File> log = File::open(match.main().recording.name());
    LoadedFile loaded =
        LoadedFile::copied(log->name(), *log, FileVersion::of(*log), match.main().recording, warnings);
    loaded.name = last_name_of(folder) + "/";
    loaded.folder = folder;
    loaded.match = std::move(match);
    document_ = &open_(loaded);
    services_->warn(warnings);
    loaded.announce(*services_);
    services_->note_used(folder);
    open = document_->current().get();
  }
  if (ended && open->frames.growing) {
    open->writing_ended(services_->make_game);
    services_->say(Message::Level::info, "Every log in the folder has ended.");
  }
  open->frames.growing = !ended;
}

void Follower::take_in_found() {
  if (!found_) return;
  const std::scoped_lock lock(found_->mutex);
  if (const auto file = std::exchange(found_->file, std::nullopt)) {
    document_ = &open_(*file);
    services_->note_used(document_->origin());
    services_->warn(std::exchange(found_->warnings, {}));
    file->announce(*services_);
  }
  if (auto match = std::exchange(found_->match, std::nullopt))
    take_in_match(std::move(*match), found_->ended);
  services_->warn(std::exchange(found_->warnings, {}));
  OpenRecording* recording = growing_recording();
  if (recording == nullptr || !recording->storage.saved || recording->match) return;
  recording->storage.saved->version = found_->version;
  recording->storage.saved->outgrown = false;
}

}  // namespace tickscope::ui
