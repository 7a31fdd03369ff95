#include "engine/io/file.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "engine/model/error.h"

namespace tickscope {
namespace fs = std::filesystem;
namespace {

[[noreturn]] void fail_on(const std::string& name, const char* doing, int code) {
  throw FileError(fmt::format("{}: cannot {}: {}", name, doing, std::generic_category().message(code)));
}

}  // namespace

std::shared_ptr<File> File::open(const fs::path& path) {
  const int descriptor = ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) fail_on(path, "open", errno);
  auto file = std::make_shared<File>(descriptor, path);
  struct stat status{};
  if (fstat(descriptor, &status) != 0) file->fail("open");
  if (S_ISDIR(status.st_mode)) fail_on(path, "open", EISDIR);
  if (!S_ISFIFO(status.st_mode)) return file;

  auto copy = temporary(path);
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
  if (descriptor < 0) fail_on(shown, "write", errno);
  return std::make_shared<File>(descriptor, shown);
}

std::shared_ptr<File> File::temporary(const std::string& name) {
  std::error_code error;
  const fs::path folder = fs::temp_directory_path(error);
  std::string path = (error ? "/tmp" : folder) / "tickscope-XXXXXX";
  const int descriptor = mkostemp(path.data(), O_CLOEXEC);
  if (descriptor < 0) fail_on(path, "make a temporary file", errno);
  unlink(path.c_str());
  return std::make_shared<File>(descriptor, name);
}

std::shared_ptr<File> File::holding(const std::string& name, std::string_view bytes) {
  auto file = temporary(name);
  file->append(bytes);
  return file;
}

File::~File() { close(descriptor_); }

void File::fail(const char* doing) const { fail_on(name_, doing, errno); }

std::uint64_t File::size() const {
  struct stat status{};
  if (fstat(descriptor_, &status) != 0) fail("read");
  return status.st_size;
}

std::string File::read(std::uint64_t offset, std::size_t count) const {
  std::string bytes(count, '\0');
  std::size_t filled = 0;
  while (filled < count) {
    const ssize_t got =
        pread(descriptor_, bytes.data() + filled, count - filled, static_cast<off_t>(offset + filled));
    if (got == 0) break;
    if (got < 0 && errno != EINTR) fail("read");
    if (got > 0) filled += got;
  }
  bytes.resize(filled);
  return bytes;
}

void File::append(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = write(descriptor_, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) fail("write");
    if (written > 0) bytes.remove_prefix(written);
  }
}

void File::sync() {
  if (fsync(descriptor_) != 0 && errno != EINVAL) fail("write");  // EINVAL: a device or a pipe.
}

bool File::try_lock() { return flock(descriptor_, LOCK_EX | LOCK_NB) == 0; }

bool File::is_superseded(const fs::path& path) const {
  struct stat own{};
  struct stat named{};
  return fstat(descriptor_, &own) == 0 && stat(path.c_str(), &named) == 0 &&
         (own.st_ino != named.st_ino || own.st_dev != named.st_dev);
}

OutputFile::OutputFile(const fs::path& path, Mode mode) : target_(path), written_(path) {
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (fs::is_regular_file(status)) {
    if (access(path.c_str(), W_OK) != 0) fail_on(path, "write", errno);
    target_ = fs::canonical(path);  // Replace what a link points to, and keep the link.
  }
  if (fs::exists(status) && !fs::is_regular_file(status)) {
    remove_ = false;
  } else if (fs::exists(status) || mode == Mode::replace_when_done) {
    written_ = fmt::format("{}.{}.partial", target_.string(), getpid());
  }
  file_ = File::create(written_, path);
  if (fs::is_regular_file(status)) fs::permissions(written_, status.permissions(), error);
}

OutputFile::~OutputFile() {
  if (remove_) unlink(written_.c_str());
}

void OutputFile::commit() {
  file_->sync();
  if (written_ != target_ && rename(written_.c_str(), target_.c_str()) != 0) fail_on(target_, "write", errno);
  remove_ = false;
}

fs::path OutputFile::keep() {
  remove_ = false;
  return written_;
}

void write_file(const fs::path& path, std::string_view bytes) {
  OutputFile output(path);
  output.file()->append(bytes);
  output.commit();
}

std::string extension_of(const fs::path& path) {
  std::string extension = path.extension();
  for (char& c : extension) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return extension;
}

}  // namespace tickscope
