// Draws the screens of a match's peers at one moment, without a window.
#pragma once

#include "engine/store/match/match.h"
#include "ui/render/picture.h"

namespace tickscope::ui {

/// Both return the bytes of a PNG file. The tick and the body are `base`'s.
std::string screens_picture(const Match& match, const MatchPeer& base, Tick tick, PictureSize size,
                            std::optional<BodyId> body, const LayerNames& hidden = {});
/// What `ghost` drew, over the world of `base`.
std::string ghost_picture(const MatchPeer& base, const MatchPeer& ghost, Tick tick, PictureSize size,
                          std::optional<BodyId> body, const LayerNames& hidden = {});

/// How many columns make these panes the largest.
std::size_t columns_for(std::size_t panes, Vec2d area);

}  // namespace tickscope::ui
