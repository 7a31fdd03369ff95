// Exports a range of ticks as an animated GIF, a video or PNG frames.
#pragma once

#include "ui/render/picture.h"

namespace tickscope::ui {

/// Whether the name ends in .gif, .mp4, .webm or .png.
bool is_animation_name(const std::filesystem::path& path);

/// Returns what it wrote. That is a folder of numbered PNG frames, `NAME-frames`, for a .png name or when
/// ffmpeg is not installed. `region` is what to show; by default, all that matters at both ends of the range.
/// If `held` is in the range, the animation stops on it for a few seconds, with its three views and its
/// verdict.
std::filesystem::path export_animation(const Recording& recording, TickRange range,
                                       const std::filesystem::path& path, std::optional<Bounds> region,
                                       const std::optional<Shot>& held, Progress& progress,
                                       const LayerNames& hidden = {},
                                       const std::shared_ptr<const Theory>& theory = {});

}  // namespace tickscope::ui
