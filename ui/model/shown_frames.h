// The world at the playhead, read once for each frame of the window.
#pragma once

#include "ui/model/live_runner.h"
#include "ui/model/player_screen.h"

namespace tickscope::ui {

class ShownFrames {
 public:
  ShownFrames(const Document& document, Playhead& playhead, const LiveRunner& live,
              const PlayerScreen& screen)
      : document_(&document), playhead_(&playhead), live_(&live), screen_(&screen) {}

  void update();

  /// The server's frame at the playhead.
  const Frame& frame() const { return frame_; }
  /// What to draw: between ticks during playback, and a player's own view when playing or watching as one.
  const PlayerView& picture() const { return picture_; }
  bool is_a_players_view() const { return players_view_; }

  bool with_contacts = true;  ///< They are most of the cost of reading a frame.

 private:
  void read_live(const LivePlay& play);
  void read_recorded(const FrameSource& frames);

  const Document* document_;
  Playhead* playhead_;
  const LiveRunner* live_;
  const PlayerScreen* screen_;
  Frame frame_, next_frame_;
  PlayerView picture_;
  bool players_view_ = false;
};

}  // namespace tickscope::ui
