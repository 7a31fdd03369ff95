#include "ui/model/shown_frames.h"

#include "engine/sim/frame_scene.h"
#include "ui/model/changed.h"
#include "ui/model/live_edit.h"

namespace tickscope::ui {

void ShownFrames::update() {
  live_->at_tip() ? read_live(*document_->live_play()) : read_recorded(document_->current()->frames);
  show_edits();
  last_seen_ = tickscope::last_seen(document_->current()->recording(), picture_.frame, last_seen_);
  if (!last_seen_.empty()) picture_.frame = with_last_seen(std::move(picture_.frame), last_seen_);
}

std::span<const Action> ShownFrames::edits() const {
  const OpenRecording& current = *document_->current();
  if (playhead_->playing() || playhead_->share() != 0 || players_view_) return {};
  if (live_->at_tip()) return document_->live_play()->queued();
  if (current.fork != frame_.tick) return {};
  return (current.plan ? current.plan->inputs : current.notes().inputs).at(frame_.tick);
}

void ShownFrames::show_edits() {
  std::vector<Action> actions;
  std::ranges::copy_if(edits(), std::back_inserter(actions), changes_a_body);
  shows_edits_ = !actions.empty();
  if (!shows_edits_) return;
  if (changed(edited_for_, std::tuple(document_->current().get(), frame_.tick, actions, with_contacts)))
    edited_ = after_actions(whole(frame_), actions, services_->make_game);
  picture_.frame = frame_ = edited_;
}

void ShownFrames::read_live(const LivePlay& play) {
  frame_ = play.server_frame();
  players_view_ = live_->steered();
  picture_ = live_->running() ? play.picture(playhead_->share()) : PlayerView{frame_};
}

void ShownFrames::read_recorded(const FrameSource& frames) {
  const Tick tick = playhead_->tick();
  // A branch that has not yet been simulated this far shows the last tick that it has.
  if (const TickRange all = document_->ticks(); !frames.filling() && frames.ready())
    playhead_->follow(std::clamp(tick, all.first, all.last));
  frames.recording().read_foreground(tick, with_contacts ? Detail::contacts : Detail::bodies, frame_);
  const Recording* screen = screen_->recording_at(tick);
  players_view_ = screen != nullptr;
  const Recording& shown = players_view_ ? *screen : frames.recording();
  picture_ = {std::move(picture_.frame)};
  if (players_view_) {
    shown.read_foreground(tick, Detail::bodies, picture_.frame);
  } else {
    picture_.frame = frame_;
  }
  if (!playhead_->playing() && playhead_->share() == 0) return;
  shown.read_foreground(playhead_->next(), Detail::bodies, next_frame_);
  picture_.frame = blend(std::move(picture_.frame), next_frame_, playhead_->share());
}

}  // namespace tickscope::ui
