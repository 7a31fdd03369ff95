// Changes what happens at the playhead: at once in live play, and in a replay by making a branch.
#pragma once

#include "ui/model/branches.h"
#include "ui/model/game_info.h"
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
  };
  explicit Editor(const Parts& parts) : parts_(parts) {}

  /// Empty if an action can be taken now, and otherwise why not.
  std::string obstacle() const { return parts_.live.at_tip() ? "" : parts_.maker.obstacle(); }
  void act(Action action);
  void edit_inputs(const InputLog& inputs, const std::string& name);
  /// Plays on live from the playhead: as the player whose screen is shown, or else as `selected` if that is a
  /// player, or else as the first.
  void take_over(std::optional<BodyId> selected);

 private:
  void release_held_controls(const InputLog& inputs) const;

  Parts parts_;
};

}  // namespace tickscope::ui
