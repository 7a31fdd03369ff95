// Unpacks a file that gzip, zstd, xz or bzip2 has compressed.
#pragma once

#include "engine/model/progress.h"
#include "engine/platform/file.h"

namespace tickscope {

struct Unpacked {
  std::shared_ptr<const File> file;  ///< A temporary one, or the file itself if it is not compressed.
  std::string damage;                ///< Why it ends early, if it does.
};

/// It stops soon after `most_bytes`. Throws InputError for a file that grows far more than any log does.
Unpacked unpack(const std::shared_ptr<const File>& file, std::uint64_t most_bytes = UINT64_MAX,
                Progress* progress = nullptr);
bool is_compressed(const std::shared_ptr<const File>& file);
/// Whether it is a zip or a tar file, which may hold several logs.
bool is_archive(const File& file);

}  // namespace tickscope
