// Draws a frame or a shot as the window would, with no window, display or GPU.
#pragma once

#include "engine/analysis/shots/verdict.h"
#include "engine/store/draw_log.h"

namespace tickscope::ui {

struct PictureSize {
  int width = 1280;
  int height = 720;
};

/// All of the frame, or a body with some room around it.
Bounds picture_bounds(const Frame& frame, std::optional<BodyId> body);

/// It and the next return the bytes of a PNG file. With a `body`, the picture closes in on it and what is
/// joined to it.
std::string frame_picture(const Recording& recording, Tick tick, PictureSize size,
                          std::optional<BodyId> body = {}, const LayerNames& hidden = {});
/// A pellet is drawn with those of `shots` that were fired with it.
std::string shot_picture(const Recording& recording, const Shot& shot, std::span<const Shot> shots,
                         const std::optional<Policy>& policy, PictureSize size,
                         const std::shared_ptr<const Theory>& theory = {});

/// Draws any tick of one region, with the traces of `shots` and the game's own drawing. It refers to the
/// recording and the shots.
using FramePainter = std::function<std::string(Tick)>;
FramePainter frame_painter(const Recording& recording, PictureSize size, const Bounds& region,
                           std::span<const Shot> shots, DrawLog drawings, LayerNames hidden);

}  // namespace tickscope::ui
