#include "engine/platform/file.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "engine/platform/folders.h"
#include "engine/platform/posix/posix.h"
#include "tickscope/model/error.h"

namespace tickscope {
namespace fs = std::filesystem;
namespace {

/// A quota that is used up is a full disk to its user.
std::error_code temporary_error() { return {errno == EDQUOT ? ENOSPC : errno, std::generic_category()}; }

FileStamp stamp_of(const struct stat& status) {
  return {status.st_dev, status.st_ino, static_cast<std::uint64_t>(status.st_size),
          status.st_mtim.tv_sec * 1'000'000'000 + status.st_mtim.tv_nsec};
}

}  // namespace

std::shared_ptr<File> File::open(const fs::path& path) {
  const bool piped = path == "-";
  const std::string name = piped ? "standard input" : path.string();
  const int descriptor =
      piped ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0) : ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) fail_on_file(name, "open", last_error());
  auto file = std::make_shared<File>(descriptor, name);
  struct stat status{};
  if (fstat(descriptor, &status) != 0) file->fail("open");
  if (S_ISDIR(status.st_mode)) fail_on_file(path, "open", std::make_error_code(std::errc::is_a_directory));
  if (!S_ISFIFO(status.st_mode) && !S_ISSOCK(status.st_mode) && isatty(descriptor) == 0) return file;

  auto copy = temporary(name);
  std::string buffer(1 << 16, '\0');
  while (const ssize_t count = ::read(descriptor, buffer.data(), buffer.size())) {
    if (count < 0 && errno != EINTR) file->fail("read");
    if (count > 0) copy->append({buffer.data(), static_cast<std::size_t>(count)});
  }
  return copy;
}

std::shared_ptr<File> File::create(const fs::path& path, const std::string& name) {
  const std::string shown = name.empty() ? path.string() : name;
  const int descriptor = ::open(path.c_str(), O_RDWR | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
  if (descriptor < 0) fail_on_file(shown, "write", last_error());
  return std::make_shared<File>(descriptor, shown);
}

std::shared_ptr<File> File::temporary(const std::string& name) {
  std::string path = temporary_folder().path / "tickscope-XXXXXX";
  const int descriptor = mkostemp(path.data(), O_CLOEXEC);
  if (descriptor < 0) fail_on_temporary("cannot be used", temporary_error());
  unlink(path.c_str());
  auto file = std::make_shared<File>(descriptor, name);
  file->temporary_ = true;
  return file;
}

std::shared_ptr<const File> File::lasting(std::shared_ptr<const File> file, Progress& /*progress*/) {
  return file;
}

File::~File() {
  if (!whole_) close(descriptor_of(handle_));
}

void File::fail(const char* doing) const {
  if (temporary_) fail_on_temporary("cannot hold a working file", temporary_error());
  fail_on_file(name_, doing, last_error());
}

FileStamp File::stamp_of_handle() const {
  struct stat status{};
  if (fstat(descriptor_of(handle_), &status) != 0) fail("read");
  return stamp_of(status);
}

std::string File::read_handle(std::uint64_t offset, std::size_t count) const {
  std::string bytes(count, '\0');
  std::size_t filled = 0;
  while (filled < count) {
    const ssize_t got = pread(descriptor_of(handle_), bytes.data() + filled, count - filled,
                              static_cast<off_t>(offset + filled));
    if (got == 0) break;
    if (got < 0 && errno != EINTR) fail("read");
    if (got > 0) filled += got;
  }
  bytes.resize(filled);
  return bytes;
}

void File::append(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = write(descriptor_of(handle_), bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) fail("write");
    if (written > 0) bytes.remove_prefix(written);
  }
}

bool File::overwrite(std::uint64_t offset, std::string_view bytes) {
  return pwrite(descriptor_of(handle_), bytes.data(), bytes.size(), static_cast<off_t>(offset)) ==
         std::ssize(bytes);
}

void File::sync() {
  if (fsync(descriptor_of(handle_)) != 0 && errno != EINVAL) fail("write");  // EINVAL: a device or a pipe.
}

// The lock is a shared one, since NFS gives no other on a file that is open only for reading.
void File::claim() const { flock(descriptor_of(handle_), LOCK_SH | LOCK_NB); }

bool File::is_superseded(const fs::path& path) const {
  struct stat named{};
  return stat(path.c_str(), &named) == 0 && !stamp_of(named).is_same_file(stamp());
}

std::error_code write_refusal(const fs::path& path) {
  return access(path.c_str(), W_OK) == 0 ? std::error_code() : last_error();
}

bool is_readable(const fs::path& path) { return access(path.c_str(), R_OK) == 0; }

}  // namespace tickscope
