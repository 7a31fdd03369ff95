// Moves the playhead through the current recording: playing, stepping, seeking and keeping up with a file.
#pragma once

#include "engine/analysis/shots/focus.h"
#include "ui/model/live_runner.h"

namespace tickscope::ui {

class Playback {
 public:
  /// Puts the playhead on the first tick.
  Playback(const Document& document, Playhead& playhead, LiveRunner& live);

  /// Moves time on by this many real seconds.
  void update(double seconds);

  Tick tick() const { return playhead_->tick(); }
  std::optional<TickRange> range() const { return playhead_->range; }
  /// The playhead's time on the recording's clock.
  double time_ms() const;
  bool rests_at(TickPlace place) const {
    return !playhead_->playing() && place == TickPlace{tick(), playhead_->share()};
  }
  /// Following a file, and keeping up with its end.
  bool tailing() const { return tailing_ && frames().growing; }
  /// Whether anyone has sought a place since the document was opened.
  bool has_sought() const { return has_sought_; }
  void forget_seeks() { has_sought_ = false; }

  void seek(Tick tick) { seek(TickPlace{tick}); }
  /// The playhead may come to rest between two ticks.
  void seek(TickPlace place);
  /// In a file that is followed, it then keeps up.
  void go_to_end();
  void step(int ticks);
  void pause() { playhead_->play(0); }
  /// A direction of 0 pauses, or else plays forward.
  void toggle_play(int direction);

 private:
  const FrameSource& frames() const { return document_->current()->frames; }
  bool more_may_come() const {
    return frames().filling() || frames().growing || document_->current()->loading();
  }
  void keep_up();

  const Document* document_;
  Playhead* playhead_;
  LiveRunner* live_;
  bool tailing_ = false;
  bool has_sought_ = false;
};

}  // namespace tickscope::ui
