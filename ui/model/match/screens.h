// Which peers' screens are shown and how, and what they hold at the playhead.
#pragma once

#include "engine/analysis/screens/screen.h"
#include "ui/model/document.h"
#include "ui/model/playhead.h"

namespace tickscope::ui {

class Screens {
 public:
  enum class Mode : std::uint8_t { hidden, ghost, side_by_side, alone };

  struct Screen {
    std::string peer;
    Role role = Role::client;
    std::string title;
    std::optional<Tick> tick;    ///< Its own. Empty if its log does not cover this moment, like `frame`.
    std::optional<Frame> frame;  ///< With its bodies numbered as the default peer's are.
  };
  struct Lag {
    std::string peer;
    std::optional<ScreenLag> lag;  ///< Empty if it does not draw the body.
  };

  Screens(const Document& document, const Playhead& playhead) : document_(&document), playhead_(&playhead) {}

  void update(std::optional<BodyId> selected);

  /// The peer whose screen is shown: the one that was chosen, or else the first after the default peer. Null
  /// in a match of one.
  const MatchPeer* chosen() const;
  void choose(const std::string& peer);
  /// Goes round the peers. A direction is 1 or -1.
  void choose_next(int direction);

  const std::vector<Screen>& shown() const { return shown_; }
  /// Of the selected body. During playback it is only of the screens that are shown.
  const std::vector<Lag>& lags() const { return lags_; }
  const ScreenLag* lag_on(const std::string& peer) const;

  Mode mode = Mode::ghost;
  bool all = false;  ///< Every peer's, and not just the chosen one's. It has no effect on `alone`.

 private:
  bool shows(const MatchPeer& peer) const;

  const Document* document_;
  const Playhead* playhead_;
  std::string chosen_;
  std::vector<Screen> shown_;
  std::vector<Lag> lags_;
  std::tuple<Snapshot<Match>, Tick, double, Mode, bool, std::string> shown_for_{};
  std::tuple<Snapshot<Match>, Tick, std::optional<BodyId>, bool> lags_for_{};
};

}  // namespace tickscope::ui
