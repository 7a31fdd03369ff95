#include "engine/io/sharing.h"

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

#include "engine/io/tickrec/block.h"
#include "engine/model/error.h"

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

/// Finds a logger that opens its file for each line, and one on another machine.
bool grows(const std::filesystem::path& path, const File& file) {
  constexpr std::chrono::milliseconds longest_pause{2000};
  constexpr std::chrono::milliseconds look_every{20};
  const std::uint64_t size = file.size();
  const bool ended =
      file.read(size - std::min<std::uint64_t>(size, 64), 64).find(R"("end")") != std::string::npos;
  if (ended || tickrec::looks_like_tickrec(file)) return false;
  std::error_code error;
  const auto age = std::chrono::file_clock::now() - std::filesystem::last_write_time(path, error);
  if (error) return false;
  // A file from the future, by another machine's clock, counts as new.
  for (auto quiet = std::max(age, decltype(age){}); quiet < longest_pause; quiet += look_every) {
    std::this_thread::sleep_for(look_every);
    if (file.size() != size) return true;
  }
  return false;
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

void refuse_if_being_written(const std::filesystem::path& path) {
  // Scripts make an empty temporary file, hold it open, and give its name as the output.
  std::error_code error;
  if (!std::filesystem::is_regular_file(path, error) || std::filesystem::is_empty(path, error)) return;
  if (writers_of(path) == Writers::some ||
      (access(path.c_str(), R_OK) == 0 && grows(path, *File::open(path)))) {
    throw FileError(path.string() +
                    ": a program is still writing this file, so it is left alone; choose another name");
  }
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
    : descriptor_(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)) {
  try {
    for (; is_locked_elsewhere(descriptor_); std::this_thread::sleep_for(std::chrono::milliseconds(10)))
      progress.report(0, 1);
  } catch (const Cancelled&) {
    close(descriptor_);
    throw;
  }
}

FolderLock::~FolderLock() {
  if (descriptor_ >= 0) close(descriptor_);
}

}  // namespace tickscope
