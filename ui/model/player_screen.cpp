#include "ui/model/player_screen.h"

#include "engine/sim/replay.h"

namespace tickscope::ui {

void PlayerScreen::view(std::optional<BodyId> player) {
  frames_.reset();
  viewed_player_ = player;
  if (!player) return;
  services_->attempt([&] {
    const Recording& source = document_->current()->recording();
    const auto file = File::temporary(source.name());
    frames_.emplace(source).fill(
        file, source.ticks().last, "Replaying that player's client",
        [source, file, player, make_game = services_->make_game](Progress& progress) -> Job::Finish {
          record_view(source, make_game, *player, file, progress);
          return {};
        });
  });
}

const Recording* PlayerScreen::recording_at(Tick tick) const {
  return frames_ && frames_->ready() && frames_->recording().ticks().contains(tick) ? &frames_->recording()
                                                                                    : nullptr;
}

void PlayerScreen::update() {
  if (frames_) frames_->update();
}

void PlayerScreen::list_jobs(JobList& jobs) {
  if (frames_) frames_->list_jobs(jobs);
}

}  // namespace tickscope::ui
