#include "ui/model/scene/scene_draft.h"

#include <fmt/core.h>

#include "engine/format/scene/scene_file.h"
#include "engine/model/namesakes.h"
#include "engine/platform/output_file.h"
#include "engine/sim/simulation.h"
#include "tickscope/model/error.h"
#include "ui/model/scene/scene_edits.h"

namespace tickscope::ui {

SceneDraft::SceneDraft(Services& services, Scene scene, std::filesystem::path unsaved)
    : history(services),
      services_(&services),
      scene_(std::make_shared<const Scene>(std::move(scene))),
      saved_(unsaved.empty() ? scene_ : nullptr),
      unsaved_(std::move(unsaved)) {
  check(*scene_);
  frame_ = frame_of(*scene_);
}

void SceneDraft::check(const Scene& scene) const {
  Warnings warnings;
  const Simulation trial(parse_scene(scene_text(scene), warnings), services_->make_game);
}

void SceneDraft::change(const std::string& description, const std::function<void(Scene&)>& edit) {
  const std::pair selected(bodies, joint);
  try {
    Scene next = *scene_;
    edit(next);
    if (next == *scene_) return;
    check(next);
    history.change(description, scene_, std::make_shared<const Scene>(std::move(next)),
                   [this](const Snapshot<Scene>& state) { set(state); });
  } catch (const InputError& error) {
    select(selected.first, selected.second);
    services_->warn({fmt::format("The scene is left as it was. {}", error.what())});
  }
}

void SceneDraft::set(Snapshot<Scene> scene) {
  scene_ = std::move(scene);
  frame_ = frame_of(*scene_);
  std::erase_if(bodies, [&](BodyId id) { return frame_.def_of(id) == nullptr; });
  if (joint && frame_.layout->find(*joint) == nullptr) joint.reset();
  keep_unsaved_copy();
}

void SceneDraft::keep_unsaved_copy() {
  if (std::error_code ignored; !is_unsaved()) {
    if (!unsaved_.empty()) std::filesystem::remove(std::exchange(unsaved_, {}), ignored);
    return;
  }
  try {
    if (unsaved_.empty())
      unsaved_ = services_->unsaved.create_scene(scene_->name.empty() ? "scene" : scene_->name);
    write_file(unsaved_, scene_text(*scene_));
  } catch (const FileError& error) {
    services_->warn({fmt::format("{}. This scene is not kept until you save it.", error.what())});
  }
}

std::string SceneDraft::selection_text() const {
  if (joint) return fmt::format("joint {}", *joint);
  if (bodies.size() != 1) return fmt::format("{} bodies", bodies.size());
  return distinct_label(*frame_.layout, *frame_.def_of(*bodies.begin()));
}

void SceneDraft::remove_selected() {
  change("deleting " + selection_text(),
         [&](Scene& scene) { joint ? remove_joint(scene, *joint) : remove_bodies(scene, bodies); });
}

void SceneDraft::duplicate_selected() {
  change("duplicating " + selection_text(),
         [&](Scene& scene) { select(duplicate_bodies(scene, bodies, {0.5F, 0.5F})); });
}

void SceneDraft::save(const std::filesystem::path& path) {
  services_->attempt([&] {
    write_file(path, scene_text(*scene_));
    path_ = path;
    saved_ = scene_;
    keep_unsaved_copy();
    services_->note_used(path_);
    services_->say(Message::Level::info, "Saved " + path_.string());
  });
}

}  // namespace tickscope::ui
