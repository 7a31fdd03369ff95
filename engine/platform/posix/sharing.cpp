#include "engine/platform/sharing.h"

#include <fcntl.h>
#include <linux/magic.h>
#include <sys/file.h>
#include <sys/statfs.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <thread>

#include "engine/platform/posix/posix.h"

namespace tickscope {
namespace {

bool is_on_a_network(int descriptor) {
  // FUSE and 9P stand for sshfs, and for the folders that a virtual machine shares with its host.
  constexpr std::array<std::uint32_t, 6> kinds{NFS_SUPER_MAGIC,  CIFS_SUPER_MAGIC, SMB2_SUPER_MAGIC,
                                               CEPH_SUPER_MAGIC, FUSE_SUPER_MAGIC, V9FS_MAGIC};
  struct statfs system{};
  return fstatfs(descriptor, &system) != 0 ||
         std::ranges::count(kinds, static_cast<std::uint32_t>(system.f_type)) > 0;
}

/// False also if the file system has no such lock to give.
bool is_locked_elsewhere(int descriptor) {
  return flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
}

}  // namespace

// The kernel refuses a read lease on a file that is open for writing; see fcntl(2).
Writers writers_of(const std::filesystem::path& path) {
  const int descriptor = open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
  if (descriptor < 0) return Writers::unknown;
  Writers writers = Writers::unknown;
  // A writer that came while the lease is held would raise SIGIO, which kills. SIGURG is ignored.
  if (!is_on_a_network(descriptor) && fcntl(descriptor, F_SETSIG, SIGURG) == 0) {
    if (fcntl(descriptor, F_SETLEASE, F_RDLCK) == 0) {
      writers = Writers::none;
      fcntl(descriptor, F_SETLEASE, F_UNLCK);
    } else if (errno == EAGAIN) {
      writers = Writers::some;
    }
  }
  close(descriptor);
  return writers;
}

std::optional<std::uint64_t> size_now(const std::filesystem::path& path) {
  std::error_code error;
  const std::uint64_t size = std::filesystem::file_size(path, error);
  return error ? std::nullopt : std::optional(size);
}

bool is_claimed(const std::filesystem::path& path) {
  // NFS gives an exclusive lock only on a file that is open for writing; see flock(2).
  const int descriptor = open(path.c_str(), O_RDWR | O_CLOEXEC);
  if (descriptor < 0) return false;
  const bool claimed = is_locked_elsewhere(descriptor);
  close(descriptor);
  return claimed;
}

FolderLock::FolderLock(const std::filesystem::path& folder, Progress& progress)
    : handle_(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)) {
  try {
    for (; is_locked_elsewhere(descriptor_of(handle_));
         std::this_thread::sleep_for(std::chrono::milliseconds(10)))
      progress.report(0, 1);
  } catch (const Cancelled&) {
    close(descriptor_of(handle_));
    throw;
  }
}

FolderLock::~FolderLock() {
  if (handle_ >= 0) close(descriptor_of(handle_));
}

}  // namespace tickscope
