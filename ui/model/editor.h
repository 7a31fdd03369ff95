// Changes what happens at the playhead: at once in live play, and in a replay by making a branch.
#pragma once

#include "ui/model/body_names.h"
#include "ui/model/branches.h"
#include "ui/model/game_info.h"
#include "ui/model/history.h"
#include "ui/model/playback.h"
#include "ui/model/player_screen.h"

namespace tickscope::ui {

/// What it cannot do becomes a message.
class Editor {
 public:
  struct Parts {
    Services& services;
    const Document& document;
    const GameInfo& game;
    Playhead& playhead;
    const LiveRunner& live;
    PlayerScreen& screen;
    BranchMaker& maker;
    Branches& branches;
    Playback& playback;
    History& history;
    const ShownFrames& shown;
    const BodyNames& names;
  };
  explicit Editor(const Parts& parts) : parts_(parts) {}

  /// Empty if an action can be taken now, and otherwise why not.
  std::string obstacle() const { return parts_.live.at_tip() ? "" : parts_.maker.obstacle(); }
  /// `inverse` is for undoing it in live play, where the frame does not tell how.
  void act(Action action, std::optional<Action> inverse = {});
  void edit_inputs(const InputLog& inputs, const std::string& name);
  /// Plays on live from the playhead: as the player whose screen is shown, or else as `selected` if that is a
  /// player, or else as the first.
  void take_over(std::optional<BodyId> selected);

 private:
  /// Such as "Move: crate".
  std::string title_of(const Action& action) const;
  void release_held_controls(const InputLog& inputs) const;

  Parts parts_;
};

}  // namespace tickscope::ui
