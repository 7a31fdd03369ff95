// Finds out who else is using a file, and takes turns with other windows.
#pragma once

#include <filesystem>
#include <optional>

#include "engine/model/progress.h"
#include "engine/platform/file.h"

namespace tickscope {

enum class Writers : std::uint8_t {
  none,
  some,
  unknown,  ///< It is another user's file, or another machine may have it open.
};

/// Whether any program, this one included, has the file open for writing.
Writers writers_of(const std::filesystem::path& path);

/// Empty if there is no such file. On Windows, std::filesystem may give the size from before a writer opened
/// it.
std::optional<std::uint64_t> size_now(const std::filesystem::path& path);

/// Whether someone holds a `File::claim` on it. False where the file system cannot lock.
bool is_claimed(const std::filesystem::path& path);

/// While it lives, no other FolderLock on this folder does. Where folders cannot be locked, it does nothing.
class FolderLock {
 public:
  /// Waits for its turn.
  FolderLock(const std::filesystem::path& folder, Progress& progress);
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;
  ~FolderLock();

 private:
  SystemHandle handle_;
};

}  // namespace tickscope
