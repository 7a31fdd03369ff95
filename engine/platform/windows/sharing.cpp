#include "engine/platform/sharing.h"

#include <fmt/core.h>

#include "engine/platform/windows/win32.h"

namespace tickscope {

// Windows refuses to keep writers out of a file that already has one. It is asked for only a moment.
Writers writers_of(const std::filesystem::path& path) {
  if (open_handle(path, GENERIC_READ, OPEN_EXISTING, 0, share_all & ~FILE_SHARE_WRITE)) return Writers::none;
  return GetLastError() == ERROR_SHARING_VIOLATION ? Writers::some : Writers::unknown;
}

std::optional<std::uint64_t> size_now(const std::filesystem::path& path) {
  const std::optional<FileStamp> stamp = stamp_of(open_handle(path, FILE_READ_ATTRIBUTES).get());
  return stamp ? std::optional(stamp->size) : std::nullopt;
}

bool is_claimed(const std::filesystem::path& path) {
  const Handle file = open_handle(path, GENERIC_READ);
  // A file that is deleted while it is open may keep its name until it is closed.
  if (!file) return GetLastError() == ERROR_ACCESS_DENIED || GetLastError() == ERROR_DELETE_PENDING;
  return !try_to_lock(file.get(), /*alone=*/true);
}

// A folder cannot be locked, so an event that is named after it stands in: whoever made the event has the
// lock.
FolderLock::FolderLock(const std::filesystem::path& folder, Progress& progress) : handle_(0) {
  const std::optional<FileStamp> stamp = stamp_of(open_to_examine(folder).get());
  if (!stamp) return;
  const std::string name = fmt::format(R"(Global\tickscope-folder-{:x}-{:x})", stamp->device, stamp->number);
  for (;; Sleep(10), progress.report(0, 1)) {
    Handle event(CreateEventA(nullptr, FALSE, FALSE, name.c_str()));
    if (event && GetLastError() == ERROR_ALREADY_EXISTS) continue;
    handle_ = event.release();
    return;
  }
}

FolderLock::~FolderLock() {
  if (handle_ != 0) CloseHandle(handle_of(handle_));
}

}  // namespace tickscope
