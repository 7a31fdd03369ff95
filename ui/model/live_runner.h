// Steps live play in time with the playhead, and keeps its file written.
#pragma once

#include "ui/model/document.h"
#include "ui/model/playhead.h"

namespace tickscope::ui {

class LiveRunner {
 public:
  LiveRunner(Services& services, Document& document, Playhead& playhead)
      : services_(&services), document_(&document), playhead_(&playhead) {}

  /// Live, with the playhead on the newest tick.
  bool at_tip() const {
    return document_->live_play() != nullptr && playhead_->tick() == document_->live_play()->tick();
  }
  bool running() const { return at_tip() && playhead_->direction() > 0; }
  /// Whether the user is playing as one of the game's players.
  bool steered() const { return running() && document_->live_play()->player(); }

  /// Steps as many ticks as this much real time is worth.
  void run(double seconds);
  void step();
  /// Puts what has been played into the file: now and then while it runs, and otherwise at once.
  void flush();
  /// Ends live play, and pauses.
  void stop();
  /// Runs work that writes the live recording, and ends the recording if it fails.
  void while_writing(const std::function<void()>& work);

  std::function<void(const LivePlay&)> before_step, after_step;

 private:
  Services* services_;
  Document* document_;
  Playhead* playhead_;
  double unflushed_seconds_ = 0;
};

}  // namespace tickscope::ui
