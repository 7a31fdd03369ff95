// The root of the view model: it opens and closes documents, and runs the work that may outlast one.
#pragma once

#include "ui/model/follower.h"
#include "ui/model/scene/scene_draft.h"
#include "ui/model/workspace.h"

namespace tickscope::ui {

/// No method throws for bad input or a failed write: the user gets a message, and what was open stays open.
class Session {
 public:
  Session(GameFactory make_game, std::filesystem::path unsaved_folder);
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session();

  /// Moves time on by this many real seconds, and takes in finished work.
  void update(double seconds);
  JobList running_jobs();

  /// A recording, a match, or a scene to play. A large log takes the place of what is open as soon as its
  /// first frames have been read. It closes again if the rest is wrong, or if opening is cancelled.
  void open(const std::filesystem::path& path, const StartAt& start = {});
  /// Several are the logs of a match.
  void open_together(std::vector<std::filesystem::path> paths, const StartAt& start = {});
  /// Shows a recording, or a folder of logs, as other programs write it. It need not exist yet.
  void follow(const std::filesystem::path& file);
  void play(const Scene& scene, const std::string& name);
  /// Lets the scene run by itself, as far as this tick.
  void run_scene(const Scene& scene, const std::string& name, Tick last, const StartAt& start);
  /// The same, as a match with a log from each of its peers.
  void run_match(const Scene& scene, const std::string& name, Tick last, const StartAt& start = {});
  /// Closes what is open, and opens the scene in the editor.
  void edit_scene(Scene scene, const std::filesystem::path& unsaved = {});
  /// The same for the scene of the replay that is open.
  void edit_open_scene();
  /// Plays the scene that is being built. Closing that play goes back to it.
  void play_draft();
  /// Closes the document, or else the scene that is being built.
  void close();
  /// Runs other long work, such as an export, one piece at a time.
  void run_in_background(std::string label, Job::Work work);

  Services& services() { return services_; }
  Follower& follower() { return follower_; }
  /// Null while nothing is open.
  Workspace* workspace() const { return workspace_.get(); }
  /// Null unless a scene is being built. While it is being played, there is a workspace too.
  SceneDraft* draft() const { return draft_.get(); }

  /// How much of the document's file has been read, from 0 to 1. Empty unless it is still loading.
  std::optional<double> share_loaded() const;

  std::function<void(Workspace&)> on_opened;
  /// Called when a document that opened on the start of its file has got the rest.
  std::function<void(Workspace&)> on_loaded;
  /// Called while the workspace is still there.
  std::function<void()> on_closing;

 private:
  struct FirstFrames;

  void start_opening(std::string label, Job::Work work);
  void update_opening();
  /// Null only closes what is open.
  void replace_document(std::unique_ptr<Document> document, const StartAt& start = {});
  void show_loaded(const LoadedFile& file, const StartAt& start, const Warnings& warnings);
  Document& open_followed(const LoadedFile& file);

  Services services_;
  std::unique_ptr<SceneDraft> draft_;
  std::unique_ptr<Workspace> workspace_;
  std::filesystem::path scene_file_;  ///< Of the scene that is being played, if the editor wrote it.
  Follower follower_;
  std::shared_ptr<FirstFrames> first_frames_;  ///< Of the file that is being opened.
  Job opening_, task_;
};

}  // namespace tickscope::ui
