#include "ui/model/playback.h"

namespace tickscope::ui {

Playback::Playback(const Document& document, Playhead& playhead, LiveRunner& live)
    : document_(&document), playhead_(&playhead), live_(&live) {
  playhead.seek(document.ticks().first, document.ticks());
}

void Playback::update(double seconds) {
  if (frames().growing) keep_up();
  if (live_->running()) {
    live_->run(seconds);
  } else if (playhead_->playing() && frames().ready()) {
    playhead_->advance(seconds, document_->ticks(), more_may_come());
    if (live_->at_tip()) playhead_->play(0);
  }
  live_->flush();
}

void Playback::keep_up() {
  tailing_ = tailing_ && playhead_->direction() > 0;
  // Ticks arrive in bursts. Playing just behind them is smoother than jumping to each burst's end.
  const std::int64_t second = std::llround(frames().recording().header().tick_hz) + 1;
  const Tick last = document_->ticks().last;
  if (tailing_ && last - tick() > second) playhead_->follow(last - second / 2);
}

double Playback::time_ms() const {
  const Recording& recording = frames().recording();
  const double from_ms = recording.time_ms(tick());
  return from_ms + playhead_->share() * (recording.time_ms(playhead_->next()) - from_ms);
}

void Playback::seek(TickPlace place) {
  has_sought_ = true;
  playhead_->seek(place.tick, document_->ticks(), place.share);
}

void Playback::go_to_end() {
  seek(document_->ticks().last);
  tailing_ = frames().growing;
  if (tailing_) playhead_->play(1);
}

void Playback::step(int ticks) {
  // From between two ticks, the first step back is to the earlier of them.
  if (ticks < 0 && !playhead_->playing() && playhead_->share() > 0) ++ticks;
  for (; ticks > 0 && live_->at_tip(); --ticks) live_->step();
  seek(tick() + ticks);
}

void Playback::toggle_play(int direction) {
  if (playhead_->playing() && (direction == playhead_->direction() || direction == 0)) {
    playhead_->play(0);
    return;
  }
  if (direction == 0) direction = 1;
  const TickRange range = document_->ticks();
  const bool growing = document_->live_play() != nullptr || more_may_come();
  if (direction > 0 && tick() == range.last && !growing) playhead_->follow(range.first);
  if (direction < 0 && tick() == range.first) playhead_->follow(range.last);
  playhead_->play(direction);
}

}  // namespace tickscope::ui
