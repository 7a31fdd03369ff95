#include "engine/format/file_version.h"

#include <xxhash.h>

#include <algorithm>

#include "engine/format/tickrec/block.h"

namespace tickscope {
namespace {

/// Up to the one byte that the writer of a .tickrec may change.
std::string start_of(const File& file) { return file.read(0, tickrec::version_offset + 1); }

// Marks files store this digest, so it must not change. docs/reference/files.md describes it.
Fingerprint fingerprint_with_start(const File& file, std::uint64_t size, std::string_view start) {
  constexpr std::uint64_t samples = 16;
  const std::uint64_t length = std::min<std::uint64_t>(size, 8192);
  std::string bytes;
  for (std::uint64_t i = 0; i < samples; ++i) {
    const std::uint64_t offset = (size - length) * i / (samples - 1);
    std::string sample = file.read(offset, length);
    if (offset < start.size()) start.copy(sample.data(), sample.size(), offset);
    bytes += sample;
  }
  return {size, XXH3_64bits(bytes.data(), bytes.size())};
}

}  // namespace

Fingerprint Fingerprint::of(const File& file, std::uint64_t size) {
  return fingerprint_with_start(file, size, start_of(file));
}

bool Fingerprint::is_start_of(const File& file) const {
  if (file.size() < size) return false;
  std::string start = start_of(file);
  if (fingerprint_with_start(file, size, start) == *this) return true;
  // A .tickrec whose version was raised as it grew is still the same recording.
  if (start != std::string(tickrec::signature) + tickrec::derived_contacts_version) return false;
  while (--start.back() > 0) {
    if (fingerprint_with_start(file, size, start) == *this) return true;
  }
  return false;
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
