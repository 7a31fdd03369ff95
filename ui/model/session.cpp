#include "ui/model/session.h"

#include <mutex>

#include "engine/format/scene/scene_file.h"
#include "engine/format/text/text_reader.h"
#include "engine/platform/folders.h"
#include "engine/platform/output_file.h"
#include "engine/sim/match/match_recorder.h"
#include "engine/store/match/match_file.h"
#include "engine/store/match/open_match.h"

namespace tickscope::ui {

/// Brings the start of a large log from the thread that reads it.
struct Session::FirstFrames {
  StartAt start;
  std::mutex mutex;
  std::optional<Recording> recording;

  void put(Recording first) {
    const std::scoped_lock lock(mutex);
    recording = std::move(first);
  }
  std::optional<Recording> take() {
    const std::scoped_lock lock(mutex);
    return std::exchange(recording, std::nullopt);
  }
};

Session::Session(GameFactory make_game, std::filesystem::path unsaved_folder)
    : services_{std::move(make_game), UnsavedFolder(std::move(unsaved_folder))},
      follower_(services_, [this](const LoadedFile& file) -> Document& { return open_followed(file); }) {}

Session::~Session() = default;

void Session::update(double seconds) {
  services_.attempt([&] { update_opening(); });
  // Its file was wrong further on, or the user has cancelled.
  if (share_loaded() && !opening_.running()) replace_document(nullptr);
  services_.attempt([&] { task_.poll(); });
  follower_.update();
  if (workspace_) workspace_->update(seconds);
}

void Session::update_opening() {
  if (!opening_.running()) first_frames_.reset();
  const std::optional<Recording> first = first_frames_ ? first_frames_->take() : std::nullopt;
  if (!first) return opening_.poll();
  const LoadedFile file{
      .name = std::filesystem::path(first->name()).filename().string(), .recording = *first, .partial = true};
  replace_document(std::make_unique<Document>(services_, file), first_frames_->start);
}

void Session::start_opening(std::string label, Job::Work work) {
  if (share_loaded()) replace_document(nullptr);
  first_frames_.reset();
  opening_.start(std::move(label), std::move(work));
}

std::optional<double> Session::share_loaded() const {
  return workspace_ && workspace_->current().loading() ? std::optional(opening_.share()) : std::nullopt;
}

JobList Session::running_jobs() {
  JobList jobs{&opening_, &task_};
  follower_.list_jobs(jobs);
  if (workspace_) workspace_->list_jobs(jobs);
  std::erase_if(jobs, [](const Job* job) { return !job->running(); });
  return jobs;
}

void Session::replace_document(std::unique_ptr<Document> document, const StartAt& start) {
  if (!document || !document->current()->frames.growing) follower_.reset();
  if (!document || !document->current()->loading()) opening_.cancel();
  if (workspace_ && on_closing) on_closing();
  // Warnings are about the document that goes.
  if (workspace_)
    std::erase_if(services_.messages,
                  [](const Message& message) { return message.level == Message::Level::warning; });
  workspace_.reset();
  scene_file_.clear();
  // An offer to follow a file is about the document that it came with.
  std::erase_if(services_.messages, [](const Message& message) { return message.offer.has_value(); });
  if (!document) return;
  draft_.reset();
  workspace_ = std::make_unique<Workspace>(services_, std::move(document), start);
  if (on_opened) on_opened(*workspace_);
}

void Session::close() {
  if (!workspace_) draft_.reset();
  if (draft_) services_.attempt([&] { workspace_->document.forget_if_untouched(); });
  replace_document(nullptr);
}

void Session::edit_scene(Scene scene, const std::filesystem::path& unsaved) {
  services_.attempt([&] {
    auto draft = std::make_unique<SceneDraft>(services_, std::move(scene), unsaved);
    replace_document(nullptr);
    draft_ = std::move(draft);
  });
}

void Session::edit_open_scene() {
  if (draft_) return close();
  const std::filesystem::path file = scene_file_;
  if (workspace_->document.live_play() != nullptr)
    services_.attempt([&] { workspace_->document.forget_if_untouched(); });
  edit_scene(workspace_->header().scene.value());
  if (draft_) draft_->save_to(file);
}

void Session::play_draft() {
  std::unique_ptr<SceneDraft> draft = std::move(draft_);
  play(draft->scene(), std::filesystem::path(draft->name()).stem().string());
  draft_ = std::move(draft);
}

void Session::show_loaded(const LoadedFile& file, const StartAt& start, const Warnings& warnings) {
  if (share_loaded() && &workspace_->current().recording().file() == &file.recording.file()) {
    workspace_->document.finish_loading(file);
    if (on_loaded) on_loaded(*workspace_);
  } else {
    replace_document(std::make_unique<Document>(services_, file), start);
  }
  services_.warn(warnings);
  file.announce(services_);
}

void Session::open_together(std::vector<std::filesystem::path> paths, const StartAt& start) {
  if (paths.size() == 1 && !is_folder(paths[0])) return open(paths[0], start);
  std::string label = paths.size() == 1 ? "Opening " + last_name_of(paths[0]) : "Opening the logs";
  start_opening(std::move(label), [this, paths = std::move(paths), start](Progress& progress) -> Job::Finish {
    Warnings warnings;
    const LoadedFile loaded = LoadedFile::read_logs(paths, warnings, progress, start.run);
    loaded.match->peer(start.peer);
    return [this, start, warnings, loaded] {
      if (!loaded.folder.empty()) services_.note_used(loaded.folder);
      show_loaded(loaded, start, warnings);
    };
  });
}

void Session::open(const std::filesystem::path& path, const StartAt& start) {
  if (is_folder(path)) return open_together({path}, start);
  const auto first_frames = std::make_shared<FirstFrames>();
  first_frames->start = start;
  start_opening("Opening " + path.filename().string(),
                [this, path, start, first_frames, make_game = services_.make_game,
                 unsaved = services_.unsaved](Progress& progress) -> Job::Finish {
                  const std::shared_ptr<File> file = File::open(path);
                  Warnings warnings;
                  std::optional<Scene> scene;
                  std::optional<LoadedFile> loaded;
                  bool editable = false;
                  if (const FileKind kind = kind_of(file); kind == FileKind::scene) {
                    scene = read_scene(file, warnings);
                    located(path.string(), [&] { const Simulation check(*scene, make_game); });
                    // Saving over any other scene would lose its layout, or its format.
                    const std::string text = scene_text(*scene);
                    editable = file->size() == text.size() && TextReader(file).rest() == text;
                  } else {
                    const OnFirstFrames show = [&](Recording first) { first_frames->put(std::move(first)); };
                    loaded = LoadedFile::read(path, file, unsaved, warnings, progress, start.run,
                                              kind == FileKind::jsonl ? show : nullptr);
                    if (start.peer) loaded->match.value_or(Match::of(loaded->recording)).peer(start.peer);
                  }
                  return [this, path, start, warnings, scene, loaded, editable] {
                    if (!services_.unsaved.holds(path) && std::filesystem::is_regular_file(path))
                      services_.note_used(path);
                    if (loaded) return show_loaded(*loaded, start, warnings);
                    services_.unsaved.holds(path) ? edit_scene(*scene, path)
                                                  : play(*scene, path.stem().string());
                    if (editable && workspace_) scene_file_ = path;
                    services_.warn(warnings);
                  };
                });
  first_frames_ = first_frames;
}

void Session::follow(const std::filesystem::path& file) {
  const std::filesystem::path path(file.native());  // `file` may belong to the document that closes here.
  draft_.reset();
  close();
  follower_.start(path);
}

Document& Session::open_followed(const LoadedFile& file) {
  replace_document(std::make_unique<Document>(services_, file, true));
  workspace_->playback.go_to_end();
  return workspace_->document;
}

void Session::play(const Scene& scene, const std::string& name) {
  services_.attempt([&] {
    replace_document(std::make_unique<Document>(services_, scene, name));
    if (const std::vector<BodyId>& players = workspace_->game.players; !players.empty())
      workspace_->document.live_play()->play_as(players[0]);
    workspace_->playhead.play(1);
  });
}

void Session::run_scene(const Scene& scene, const std::string& name, Tick last, const StartAt& start) {
  services_.attempt([&] {
    replace_document(std::make_unique<Document>(services_, scene, name, last), start);
    if (!start.finding) workspace_->playhead.play(1);
  });
}

void Session::run_match(const Scene& scene, const std::string& name, Tick last, const StartAt& start) {
  start_opening(
      "Playing the match",
      [this, scene, name, last, start, make_game = services_.make_game](Progress& progress) -> Job::Finish {
        const PartialPath folder(make_temporary_folder);
        record_match(scene, make_game, last, folder.path(), Encoding::tickrec, progress);
        // One file with no path outlasts the folder.
        Warnings warnings;
        const auto file = File::temporary(name);
        write_match_file(open_match(folder.path(), warnings, progress), *file, {}, progress);
        const Match match = read_match_file(file, warnings);
        return [this, start, warnings,
                loaded = LoadedFile{.name = name, .recording = match.main().recording, .match = match}] {
          show_loaded(loaded, start, warnings);
        };
      });
}

void Session::run_in_background(std::string label, Job::Work work) {
  if (task_.running()) {
    services_.say(Message::Level::warning,
                  task_.label() + " is still going on. Wait for it, or cancel it, and try again.");
  } else {
    task_.start(std::move(label), std::move(work));
  }
}

}  // namespace tickscope::ui
