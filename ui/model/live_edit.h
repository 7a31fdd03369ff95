// An edit of a world that is being played, as a step that can be undone.
#pragma once

#include <memory>
#include <optional>

#include "ui/model/document.h"
#include "ui/model/history.h"
#include "ui/model/playback.h"

namespace tickscope::ui {

/// Whether it changes a body at once, so that a paused world can show it.
bool changes_a_body(const Action& action);
/// What puts back that which the action changes in this frame. Empty if the frame does not tell.
std::optional<Action> inverse_of(const Action& action, const Frame& frame);

/// While it waits for its step, undoing it takes it out of the queue. After that it is in the recording, and
/// the inverse is played instead. It lapses when that play ends.
class LiveEdit final : public Change {
 public:
  LiveEdit(const Document& document, Playback& playback, std::string description, Action action,
           Action inverse);

  std::string description() const override { return description_; }
  std::string after_undo() const override;
  void undo() override { swap(action_, inverse_); }
  void redo() override { swap(inverse_, action_); }
  bool has_lapsed() const override {
    return document_->live_play() == nullptr || document_->current() != recording_.lock();
  }

 private:
  void swap(const Action& done, const Action& opposite);

  const Document* document_;
  Playback* playback_;
  std::weak_ptr<OpenRecording> recording_;
  std::string description_;
  Action action_, inverse_;
  bool was_stepped_ = false;
};

}  // namespace tickscope::ui
