// Follows a recording that another program is still writing, in either encoding.
#pragma once

#include "engine/format/file_version.h"
#include "engine/store/recording.h"
#include "tickscope/model/error.h"

namespace tickscope {

enum class FollowEnd : std::uint8_t {
  finished,
  shortened,  ///< Cut short, or started afresh in place; the two look alike.
  replaced,
};

struct FollowEvents {
  /// Called once, with the file and a recording that `refresh` keeps up to date. That is a copy, so it stays
  /// whole whatever becomes of the file.
  std::function<void(const File&, Recording)> ready;
  /// Called whenever the file has grown.
  std::function<void(const FileVersion&)> grew;
};

/// Waits for the file to exist and hold a frame. It returns when the writer has ended the file, or it no
/// longer holds the same run. Throws InputError for a bad record, after which what came before stays
/// readable.
FollowEnd follow(const std::filesystem::path& path, const FollowEvents& events, Warnings& warnings,
                 Progress& progress);

}  // namespace tickscope
