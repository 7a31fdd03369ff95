// An open recording with its branches, and the live play that may be extending one of them.
#pragma once

#include "engine/sim/branch.h"
#include "ui/model/history.h"
#include "ui/model/keeper.h"
#include "ui/model/live_play.h"

namespace tickscope::ui {

/// Methods throw InputError or FileError, with a message for the user, when they cannot do as asked.
class Document {
 public:
  Document(Services& services, const Opened& opened, bool growing = false);
  /// Starts live play.
  Document(Services& services, const Scene& scene, const std::string& name);
  /// Has bots play for this many ticks in the background.
  Document(Services& services, const Scene& scene, const std::string& name, Tick last);
  Document(const Document&) = delete;
  Document& operator=(const Document&) = delete;
  /// Leaves all that was not saved in the unsaved folder.
  ~Document();

  void update();
  const std::vector<std::shared_ptr<Take>>& takes() const { return takes_; }
  /// The branches that were undone. They are kept like any other until they are discarded.
  const std::vector<std::shared_ptr<Take>>& set_aside() const { return set_aside_; }
  /// The file that was opened or followed, if one was.
  const std::filesystem::path& origin() const { return origin_; }
  const std::shared_ptr<Take>& current() const { return current_; }
  /// Stops any live play first.
  void switch_to(std::shared_ptr<Take> take);
  std::vector<Job*> jobs();

  /// Null unless the current take is being played.
  LivePlay* live() const { return live_.get(); }
  void stop_recording();
  /// Ends live play without writing any more, after a write has failed.
  void abandon_recording();

  /// Empty if a branch can be made now, and otherwise why not.
  std::string branch_obstacle() const;
  /// A branch of the current take with other inputs, simulated in the background.
  void branch(const InputLog& inputs, const std::string& name);
  /// A branch that becomes live at this tick, once it has been simulated that far. Then `started` is called.
  void take_over(Tick tick, std::function<void()> started);
  void bring_back(const std::shared_ptr<Take>& take);
  /// Deletes a branch that was set aside, for good.
  void discard(const std::shared_ptr<Take>& take);

  // These are of the current take.
  void add_mark(const Mark& mark, bool into_live_file);
  void delete_mark(std::size_t index);
  /// One undo takes back all of these calls up to `end_typing`.
  void type_in_mark(std::size_t index, std::string text);
  void end_typing() { history_.seal(); }

  /// Takes back the last branch or change to a mark, and says which.
  void undo();
  void redo();
  bool can_undo() const { return history_.can_undo(); }
  bool can_redo() const { return history_.can_redo(); }

  void save(const std::filesystem::path& path);
  /// See Keeper::check_file.
  void check_files();
  /// For when the file that was followed no longer holds its run. See Keeper::rescue.
  void rescue_original(const std::string& what_happened);

 private:
  std::vector<std::shared_ptr<Take>> all_takes() const;
  void put_aside(const std::shared_ptr<Take>& take);
  void restore(const std::shared_ptr<Take>& take);
  std::shared_ptr<Take> add_branch(const std::string& name, Recording recording,
                                   const UnsavedFolder::Claim& claim, Tick fork);
  std::shared_ptr<TimeMachine> machine();

  Services* services_;
  std::vector<std::shared_ptr<Take>> takes_;
  std::vector<std::shared_ptr<Take>> set_aside_;
  std::shared_ptr<Take> current_;
  std::shared_ptr<TimeMachine> machine_;
  std::unique_ptr<LivePlay> live_;
  std::filesystem::path origin_;
  History history_;
  Keeper keeper_{*services_};
  Job taking_over_;
};

}  // namespace tickscope::ui
