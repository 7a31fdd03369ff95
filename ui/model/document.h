// A recording with its branches, which of them is shown, and the live play that may be extending that one.
#pragma once

#include "ui/model/live_play.h"
#include "ui/model/recording/saver.h"

namespace tickscope::ui {

/// Methods throw InputError or FileError, with a message for the user, when they cannot do as asked.
class Document {
 public:
  Document(Services& services, const LoadedFile& file, bool growing = false);
  /// Starts live play.
  Document(Services& services, const Scene& scene, const std::string& name);
  /// Has the scene run by itself for this many ticks, in the background.
  Document(Services& services, const Scene& scene, const std::string& name, Tick last);
  Document(const Document&) = delete;
  Document& operator=(const Document&) = delete;
  /// Leaves all that was not saved in the unsaved folder.
  ~Document();

  /// With `at_rest`, the current recording gets its costly analyses too.
  void update(bool at_rest);
  void list_jobs(JobList& jobs);
  /// See OpenRecording::finish_loading.
  void finish_loading(const LoadedFile& whole);

  /// The original comes first.
  const std::vector<RecordingRef>& recordings() const { return recordings_; }
  bool lists(const RecordingRef& recording) const { return std::ranges::count(recordings_, recording) > 0; }
  /// The branches that were undone. They are kept like any other until they are discarded.
  const std::vector<RecordingRef>& set_aside() const { return set_aside_; }
  /// The file or folder that was opened or followed, if one was.
  const std::filesystem::path& origin() const { return origin_; }
  const RecordingRef& current() const { return current_; }
  /// Of the current recording, with those of live play that are not yet in its file.
  TickRange ticks() const;

  /// Stops any live play first.
  void switch_to(RecordingRef recording);
  /// Lists a new branch, or one that was set aside, and switches to it. With `live`, that play extends it.
  void add(RecordingRef branch, std::unique_ptr<LivePlay> live = nullptr);
  void put_aside(const RecordingRef& branch);
  /// Deletes a branch that was set aside, for good.
  void discard(const RecordingRef& branch);

  /// Null unless the current recording is being played.
  LivePlay* live_play() const { return live_.get(); }
  void stop_recording();
  /// Ends live play without writing any more, after a write has failed.
  void abandon_recording();

  /// Deletes the unsaved file of play in which the user did nothing, which its scene gives again.
  void forget_if_untouched();
  void save(const std::filesystem::path& path);
  /// See Saver::check_file.
  void check_files();
  /// For when the file that was followed no longer holds its run. See Saver::rescue.
  void rescue_original(const std::string& what_happened);

  std::function<void()> on_switched;
  std::function<void()> on_branch_added;

 private:
  std::vector<RecordingRef> all_recordings() const;

  Services* services_;
  std::vector<RecordingRef> recordings_;
  std::vector<RecordingRef> set_aside_;
  RecordingRef current_;
  std::unique_ptr<LivePlay> live_;
  std::filesystem::path origin_;
  Saver saver_{*services_};
};

}  // namespace tickscope::ui
