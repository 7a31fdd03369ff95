// The world at the playhead, read once for each frame of the window.
#pragma once

#include <tuple>

#include "engine/analysis/screens/last_seen.h"
#include "ui/model/live_runner.h"
#include "ui/model/player_screen.h"

namespace tickscope::ui {

class ShownFrames {
 public:
  ShownFrames(const Services& services, const Document& document, Playhead& playhead, const LiveRunner& live,
              const PlayerScreen& screen)
      : services_(&services), document_(&document), playhead_(&playhead), live_(&live), screen_(&screen) {}

  void update();

  /// The server's frame at the playhead. Like the picture's, it may be a foreground frame.
  const Frame& frame() const { return frame_; }
  /// What to draw: between ticks during playback, and a player's own view when playing or watching as one.
  const PlayerView& picture() const { return picture_; }
  bool is_a_players_view() const { return players_view_; }
  /// Whether the frame has edits of this tick in it, which the recording has only from the next tick on.
  bool shows_edits() const { return shows_edits_; }
  /// The bodies whose poses are not numbers. The picture has them where they last stood.
  const std::vector<LastSeen>& last_seen() const { return last_seen_; }

  bool with_contacts = true;  ///< They are most of the cost of reading a frame.

 private:
  void read_live(const LivePlay& play);
  void read_recorded(const FrameSource& frames);
  std::span<const Action> edits() const;
  void show_edits();

  const Services* services_;
  const Document* document_;
  Playhead* playhead_;
  const LiveRunner* live_;
  const PlayerScreen* screen_;
  Frame frame_, next_frame_;
  PlayerView picture_;
  bool players_view_ = false;
  bool shows_edits_ = false;
  Frame edited_;
  std::tuple<const OpenRecording*, Tick, std::vector<Action>, bool> edited_for_{};
  std::vector<LastSeen> last_seen_;
};

}  // namespace tickscope::ui
