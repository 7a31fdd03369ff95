// Remembers what a file held, to tell later whether it has grown or has been written over.
#pragma once

#include "engine/platform/file.h"

namespace tickscope {

/// A file's length, and a digest of samples of those bytes. It takes the same time for any length.
struct Fingerprint {
  std::uint64_t size = 0;
  std::uint64_t digest = 0;

  static Fingerprint of(const File& file, std::uint64_t size);
  /// Whether the file holds these bytes, and perhaps more after them.
  bool is_start_of(const File& file) const;
  bool operator==(const Fingerprint&) const = default;
};

enum class FileChange : std::uint8_t { none, grown, rewritten };

struct FileVersion {
  FileStamp stamp;
  Fingerprint fingerprint;

  static FileVersion of(const File& file);
  /// What has become of it, if `now` is what its path leads to. Another file there counts as rewritten.
  FileChange change_in(const File& now) const;
};

}  // namespace tickscope
