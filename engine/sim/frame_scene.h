// Takes the bodies of a frame into a scene of their own.
#pragma once

#include <span>

#include "engine/model/header.h"
#include "tickscope/game/game.h"
#include "tickscope/model/frame.h"

namespace tickscope {

/// The body as it stands in that state.
BodyDef placed(BodyDef body, const BodyState& state);

/// A sandbox scene that starts as the frame stands. A capture's is in metres with y up, under Earth's
/// gravity. Bodies whose state is not finite are left out, with their joints.
Scene scene_of(const Frame& frame, const Header& header);

/// The frame just after these actions, before any time has passed. They are tried on the bodies that they
/// name, in a sandbox, so one that only a game knows shows no change.
Frame after_actions(Frame frame, std::span<const Action> actions, const GameFactory& make_game);

}  // namespace tickscope
