// What one peer had on its screen at a moment of another's log, and how far that lags.
#pragma once

#include "engine/store/match/match.h"

namespace tickscope {

/// The peer's frame that goes with `other`'s, with its bodies numbered as `other` numbers them, so that the
/// two can be compared. One that `other` cannot have gets a number that it does not use. Empty if the peer's
/// log does not cover that moment.
std::optional<Frame> screen_of(const MatchPeer& peer, const MatchPeer& other, Tick tick,
                               Detail detail = Detail::bodies);

/// One of the peer's frames, numbered in the same way.
Frame renumbered(Frame frame, const MatchPeer& peer, const MatchPeer& other);
/// Such as "red's screen, tick 412".
std::string screen_title(const MatchPeer& peer, std::optional<Tick> tick);

struct ScreenLag {
  double distance = 0;  ///< From where the truth has the body at that same moment.
  /// How long ago the truth had it where it is drawn; negative if the screen is ahead, as with prediction.
  /// Empty if the body stands still, or was never there around that time.
  std::optional<double> behind_ms;
  bool still = false;
};

/// `body` is as `truth` numbers it. Empty unless both have it.
std::optional<ScreenLag> lag_of(const MatchPeer& peer, const MatchPeer& truth, Tick tick, BodyId body);
/// Such as "42 cm and 118 ms behind".
std::string lag_text(const ScreenLag& lag, const Header& header);

}  // namespace tickscope
