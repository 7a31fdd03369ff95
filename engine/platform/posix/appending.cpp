#include "engine/platform/appending.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include "engine/platform/posix/posix.h"

namespace tickscope {
namespace {

int descriptor_to_append(const std::filesystem::path& path, int flags) {
  const int descriptor = open(path.c_str(), flags | O_RDWR | O_APPEND | O_NOFOLLOW | O_CLOEXEC, 0666);
  if (descriptor < 0) fail_on_file(path.string(), "write", last_error());
  return descriptor;
}

void sync_name_of(const std::filesystem::path& path) {
  const int folder = open(std::filesystem::absolute(path).parent_path().c_str(), O_RDONLY | O_CLOEXEC);
  if (folder < 0) fail_on_file(path.string(), "write", last_error());
  File(folder, path.string()).sync();
}

}  // namespace

std::shared_ptr<File> create_to_append(const std::filesystem::path& path) {
  auto file = std::make_shared<File>(descriptor_to_append(path, O_CREAT | O_EXCL), path.string());
  sync_name_of(path);
  return file;
}

std::shared_ptr<File> open_to_append(const std::filesystem::path& path) {
  std::error_code ignored;
  if (!is_regular_file(symlink_status(path, ignored))) return nullptr;
  return std::make_shared<File>(descriptor_to_append(path, 0), path.string());
}

std::shared_ptr<File> open_to_append_alone(const std::filesystem::path& path) {
  const int descriptor = descriptor_to_append(path, O_CREAT);
  auto file = std::make_shared<File>(descriptor, path.string());
  if (flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) return nullptr;
  return file;
}

bool is_still_at(const File& file, const std::filesystem::path& path) {
  struct stat named{};
  return lstat(path.c_str(), &named) == 0 && file.stamp().is_same_file({named.st_dev, named.st_ino});
}

}  // namespace tickscope
