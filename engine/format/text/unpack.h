// Unpacks a file that gzip, zstd, xz or bzip2 has compressed.
#pragma once

#include "engine/model/progress.h"
#include "engine/platform/file.h"

namespace tickscope {

struct Unpacked {
  std::shared_ptr<const File> file;  ///< A temporary one, or the file itself if it is not compressed.
  std::string damage;                ///< Why it ends early, if it does.
};

/// It stops soon after `most_bytes`.
Unpacked unpack(const std::shared_ptr<const File>& file, std::uint64_t most_bytes = UINT64_MAX,
                Progress* progress = nullptr);
bool is_compressed(const std::shared_ptr<const File>& file);

}  // namespace tickscope
