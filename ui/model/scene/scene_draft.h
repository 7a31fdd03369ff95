// A scene that the user is building, with its selection and its history.
#pragma once

#include <filesystem>
#include <functional>
#include <set>

#include "tickscope/model/frame.h"
#include "tickscope/model/scene.h"
#include "ui/model/background/snapshot.h"
#include "ui/model/history.h"
#include "ui/model/services.h"

namespace tickscope::ui {

/// Until it is saved, every change is also written to the unsaved folder. What it cannot do becomes a
/// message.
class SceneDraft {
 public:
  /// `unsaved` is its file in that folder, if it has one already. Throws InputError for a scene that cannot
  /// be run.
  SceneDraft(Services& services, Scene scene, std::filesystem::path unsaved = {});

  const Scene& scene() const { return *scene_; }
  const Frame& frame() const { return frame_; }
  /// Empty until it has been saved.
  const std::filesystem::path& path() const { return path_; }
  std::string name() const { return path_.empty() ? scene_->name : path_.filename().string(); }
  bool is_unsaved() const { return scene_ != saved_; }

  /// One step of the history. It is refused if the result could not be read back and run.
  void change(const std::string& description, const std::function<void(Scene&)>& edit);
  void remove_selected();
  void duplicate_selected();
  void save(const std::filesystem::path& path);
  /// Names the file that it came from.
  void save_to(std::filesystem::path path) { path_ = std::move(path); }

  void select(std::set<BodyId> ids, std::optional<JointId> one_joint = {}) {
    bodies = std::move(ids);
    joint = one_joint;
  }
  /// Such as "floor", "3 bodies" or "joint 2".
  std::string selection_text() const;

  std::set<BodyId> bodies;
  std::optional<JointId> joint;
  History history;

 private:
  void check(const Scene& scene) const;
  void set(Snapshot<Scene> scene);
  void keep_unsaved_copy();

  Services* services_;
  Snapshot<Scene> scene_;
  Snapshot<Scene> saved_;  ///< As it was last saved, or as it began.
  Frame frame_;
  std::filesystem::path path_, unsaved_;
};

}  // namespace tickscope::ui
