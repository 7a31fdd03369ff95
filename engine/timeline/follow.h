// Follows a recording that another program is still writing, in either encoding.
#pragma once

#include "engine/model/error.h"
#include "engine/timeline/recording.h"

namespace tickscope {

enum class FollowEnd : std::uint8_t { finished, replaced };

/// Waits for the file to exist and hold a frame, and calls `ready` once with a recording that `refresh` keeps
/// up to date. It returns when the writer has ended the file, or has started it afresh. Throws InputError for
/// a bad record, after which what came before stays readable.
FollowEnd follow(const std::filesystem::path& path, const std::function<void(Recording)>& ready,
                 Warnings& warnings, Progress& progress);

}  // namespace tickscope
