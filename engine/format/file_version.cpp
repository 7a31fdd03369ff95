#include "engine/format/file_version.h"

#include <xxhash.h>

#include <algorithm>

namespace tickscope {

// Marks files store this digest, so it must not change. docs/reference/files.md describes it.
Fingerprint Fingerprint::of(const File& file, std::uint64_t size) {
  constexpr std::uint64_t samples = 16;
  const std::uint64_t length = std::min<std::uint64_t>(size, 8192);
  std::string bytes;
  for (std::uint64_t i = 0; i < samples; ++i) bytes += file.read((size - length) * i / (samples - 1), length);
  return {size, XXH3_64bits(bytes.data(), bytes.size())};
}

bool Fingerprint::is_start_of(const File& file) const {
  return file.size() >= size && of(file, size) == *this;
}

FileVersion FileVersion::of(const File& file) {
  const FileStamp stamp = file.stamp();
  return {stamp, Fingerprint::of(file, stamp.size)};
}

FileChange FileVersion::change_in(const File& now) const {
  const FileStamp found = now.stamp();
  if (!found.is_same_file(stamp) || !fingerprint.is_start_of(now)) return FileChange::rewritten;
  if (found.size > stamp.size) return FileChange::grown;
  return found == stamp ? FileChange::none : FileChange::rewritten;
}

}  // namespace tickscope
