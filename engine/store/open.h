// Opens one recording, in either encoding. match/open_match.h opens the logs of several processes together.
#pragma once

#include "engine/store/recording.h"
#include "tickscope/model/error.h"

namespace tickscope {

/// A log with a header and no frame, as from a client that crashed at its start.
class EmptyRecording : public InputError {
 public:
  using InputError::InputError;
};

/// A smaller log is read before anyone could look at its start.
constexpr std::uint64_t large_log_bytes = 16 << 20;

/// Is given the start of a large JSON Lines log while the rest is being read. `refresh` takes in more of it.
/// If reading starts afresh, as it does at a later run, it is called again and the earlier one grows no more.
using OnFirstFrames = std::function<void(Recording)>;

/// JSON Lines is checked whole and rewritten as a temporary .tickrec, so memory stays bounded and seeking is
/// the same for both. Throws InputError for a scene, a match, or a recording with no frame. See ReadOptions
/// for `run`.
Recording open_recording(const std::shared_ptr<const File>& file, Warnings& warnings, Progress& progress,
                         std::optional<std::size_t> run = {}, const OnFirstFrames& on_first_frames = {});

/// The file itself, or a copy if it is compressed. It warns if that ends early.
std::shared_ptr<const File> unpacked(const std::shared_ptr<const File>& file, Warnings& warnings,
                                     Progress& progress);

}  // namespace tickscope
