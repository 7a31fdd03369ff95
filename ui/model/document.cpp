#include "ui/model/document.h"

#include <fmt/core.h>

#include "ui/model/recording/unsaved_copy.h"

namespace tickscope::ui {

Document::Document(Services& services, const LoadedFile& file, bool growing)
    : services_(&services),
      recordings_{std::make_shared<OpenRecording>(file, services.make_game, growing)},
      current_(recordings_[0]),
      origin_(file.folder.empty() ? current_->storage.path() : file.folder) {}

Document::Document(Services& services, const Scene& scene, const std::string& name) : services_(&services) {
  auto simulation = std::make_shared<Simulation>(scene, services.make_game);
  const UnsavedFolder::Claim claim = claim_unsaved_file(services, name);
  live_ = std::make_unique<LivePlay>(
      std::move(simulation), make_writer(claim.file, Encoding::tickrec, replay_header(scene)), scene.tick_hz);
  recordings_ = {current_ = std::make_shared<OpenRecording>(name, Recording(claim.file))};
  current_->storage.unsaved = claim;
}

Document::Document(Services& services, const Scene& scene, const std::string& name, Tick last)
    : services_(&services) {
  const auto file = File::temporary(name);
  const auto simulation = std::make_shared<Simulation>(scene, services.make_game);
  const std::shared_ptr<RecordingWriter> writer = make_writer(file, Encoding::tickrec, replay_header(scene));
  recordings_ = {current_ = std::make_shared<OpenRecording>(name, Recording(file))};
  current_->frames.fill(
      file, last, "Playing the match", [simulation, writer, last](Progress& progress) -> Job::Finish {
        for (ReplayRecorder recorder(*simulation, *writer); simulation->tick() < last; recorder.step()) {
          progress.report(static_cast<double>(raw(simulation->tick())), static_cast<double>(raw(last)));
        }
        writer->finish({});
        return {};
      });
}

Document::~Document() {
  const auto attempt = [&](const std::string& name, const std::function<void()>& work) {
    try {
      work();
    } catch (const std::exception& error) {
      services_->say(Message::Level::error,
                     fmt::format("Not all of {} could be kept: {}", name, error.what()));
    }
  };
  attempt(current_->name, [&] { saver_.finish(); });
  attempt(current_->name, [&] {
    if (!live_) return;
    live_->finish();
    const bool blank = live_->tick() == Tick{0} && current_->marks.edits().empty();
    if (blank) delete_unsaved_file(current_->storage);
  });
  for (const RecordingRef& open : all_recordings())
    attempt(open->name, [&] { keep_unsaved(*services_, *open); });
}

std::vector<RecordingRef> Document::all_recordings() const {
  std::vector<RecordingRef> all = recordings_;
  all.insert(all.end(), set_aside_.begin(), set_aside_.end());
  return all;
}

void Document::list_jobs(JobList& jobs) {
  saver_.list_jobs(jobs);
  for (const RecordingRef& open : all_recordings()) open->list_jobs(jobs);
}

void Document::update(bool at_rest) {
  saver_.update();
  for (const RecordingRef& open : all_recordings()) open->update(at_rest && open == current_);
}

void Document::finish_loading(const LoadedFile& whole) {
  current_->finish_loading(whole, services_->make_game);
  origin_ = current_->storage.path();
}

TickRange Document::ticks() const {
  TickRange range = current_->recording().ticks();
  if (live_) range.last = live_->tick();
  return range;
}

void Document::switch_to(RecordingRef recording) {
  if (recording == current_) return;
  stop_recording();
  current_ = std::move(recording);
  if (on_switched) on_switched();
}

void Document::add(RecordingRef branch, std::unique_ptr<LivePlay> live) {
  stop_recording();
  live_ = std::move(live);
  current_ = std::move(branch);
  recordings_.push_back(current_);
  std::erase(set_aside_, current_);
  if (on_switched) on_switched();
  if (on_branch_added) on_branch_added();
}

void Document::put_aside(const RecordingRef& branch) {
  if (branch == current_) {
    const RecordingRef parent = branch->parent.lock();
    switch_to(lists(parent) ? parent : recordings_[0]);
  }
  set_aside_.push_back(branch);
  std::erase(recordings_, set_aside_.back());
}

void Document::discard(const RecordingRef& branch) {
  saver_.finish();
  branch->frames.stop_filling();
  delete_unsaved_file(branch->storage);
  std::erase(set_aside_, RecordingRef(branch));
}

void Document::stop_recording() {
  if (!live_) return;
  std::exchange(live_, nullptr)->finish();
  current_->writing_ended(services_->make_game);
}

void Document::abandon_recording() {
  live_.reset();
  current_->update();
}

void Document::forget_if_untouched() {
  stop_recording();
  if (all_recordings().size() > 1 || !current_->marks.edits().empty()) return;
  const Notes notes = Notes::of(current_->recording());
  if (notes.inputs.by_tick().empty() && std::ranges::all_of(notes.marks, &Mark::simulated))
    delete_unsaved_file(current_->storage);
}

void Document::save(const std::filesystem::path& path) {
  if (current_->loading()) throw InputError(current_->still_loading_text());
  if (path != current_->storage.path()) encoding_for(path);  // A bad name must not end the recording.
  stop_recording();
  saver_.save(current_, path);
}

void Document::check_files() {
  for (const RecordingRef& open : all_recordings()) saver_.check_file(open);
}

void Document::rescue_original(const std::string& what_happened) {
  saver_.finish();
  saver_.rescue(recordings_[0], what_happened);
}

}  // namespace tickscope::ui
