#include "engine/platform/appending.h"

#include "engine/platform/windows/win32.h"

namespace tickscope {
namespace {

Handle handle_to_append(const std::filesystem::path& path, DWORD disposition) {
  Handle file = patiently([&] {
    return open_handle(path, GENERIC_READ | GENERIC_WRITE, disposition, FILE_FLAG_OPEN_REPARSE_POINT);
  });
  const std::error_code why = last_error();
  if (!file) fail_on_file(path.string(), "write", why);
  return file;
}

/// True also of a link.
bool is_no_regular_file(DWORD marks) {
  return (marks & (FILE_ATTRIBUTE_DIRECTORY | FILE_ATTRIBUTE_REPARSE_POINT | FILE_ATTRIBUTE_DEVICE)) != 0;
}

}  // namespace

std::shared_ptr<File> create_to_append(const std::filesystem::path& path) {
  auto file = std::make_shared<File>(handle_to_append(path, CREATE_NEW).release(), path.string());
  file->sync();  // On Windows that takes its name to the disk too.
  return file;
}

std::shared_ptr<File> open_to_append(const std::filesystem::path& path) {
  if (is_no_regular_file(GetFileAttributesW(path.c_str()))) return nullptr;
  return std::make_shared<File>(handle_to_append(path, OPEN_EXISTING).release(), path.string());
}

std::shared_ptr<File> open_to_append_alone(const std::filesystem::path& path) {
  Handle file = handle_to_append(path, OPEN_ALWAYS);
  if (!try_to_lock(file.get(), /*alone=*/true)) return nullptr;
  return std::make_shared<File>(file.release(), path.string());
}

bool is_still_at(const File& file, const std::filesystem::path& path) {
  const std::optional<FileStamp> named = stamp_of(open_to_examine(path, FILE_FLAG_OPEN_REPARSE_POINT).get());
  return named && named->is_same_file(file.stamp());
}

}  // namespace tickscope
