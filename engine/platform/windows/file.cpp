#include "engine/platform/file.h"

#include <io.h>

#include <algorithm>
#include <mutex>

#include "engine/platform/folders.h"
#include "engine/platform/paths.h"
#include "engine/platform/windows/win32.h"
#include "tickscope/model/error.h"

namespace tickscope {
namespace fs = std::filesystem;
namespace {

/// One call moves at most so many bytes.
constexpr std::size_t most_at_once = 1 << 30;

OVERLAPPED place_at(std::uint64_t offset) {
  OVERLAPPED place{};
  place.Offset = static_cast<DWORD>(offset);
  place.OffsetHigh = static_cast<DWORD>(offset >> 32);
  return place;
}

bool is_at_end(DWORD code) { return code == ERROR_HANDLE_EOF || code == ERROR_BROKEN_PIPE; }

std::shared_ptr<File> copy_of_stream(HANDLE stream, const std::string& name) {
  auto copy = File::temporary(name);
  std::string buffer(1 << 16, '\0');
  for (DWORD count = 0; ReadFile(stream, buffer.data(), 1 << 16, &count, nullptr) != 0;) {
    if (count == 0) return copy;
    copy->append({buffer.data(), count});
  }
  if (const DWORD code = GetLastError(); !is_at_end(code)) fail_on_file(name, "read", error_of_code(code));
  return copy;
}

[[noreturn]] void fail_to_open(const fs::path& path, const std::string& name, const char* doing) {
  const std::error_code why = last_error();
  std::error_code ignored;
  fail_on_file(name, doing,
               fs::is_directory(path, ignored) ? std::make_error_code(std::errc::is_a_directory) : why);
}

}  // namespace

/// Any handle, however it shares, keeps a game from replacing a file, from renaming its folder, and from
/// opening it unshared. So a file that is opened to read is held only during each read.
struct File::ByName {
  fs::path path;
  std::mutex mutex;
  FileStamp last_seen;
  bool lost = false;
  Handle held{nullptr};  ///< Once it is pinned.

  /// False, and with no error, if the file has been deleted or has left its folder.
  Handle visit(DWORD access, const std::string& name) {
    const std::scoped_lock lock(mutex);
    Handle file = open_if_same(access, name);
    if (!file && !lost && find_new_name()) file = open_if_same(access, name);
    lost = !file;
    return file;
  }
  Handle open_if_same(DWORD access, const std::string& name) {
    Handle file = patiently([&] { return open_handle(path, access); });
    if (!file && GetLastError() == ERROR_SHARING_VIOLATION) fail_on_file(name, "read", last_error());
    const std::optional<FileStamp> found = file ? stamp_of(file.get()) : std::nullopt;
    if (!found || !found->is_same_file(last_seen)) return Handle(nullptr);
    last_seen = *found;
    return file;
  }
  /// A logger that starts a new log often renames the old one, whose last records are still to be read.
  bool find_new_name() {
    std::error_code error;
    for (fs::directory_iterator each(path.parent_path(), error), end; !error && each != end;
         each.increment(error)) {
      const std::optional<FileStamp> found = stamp_of(open_to_examine(each->path()).get());
      if (!found || !found->is_same_file(last_seen)) continue;
      path = each->path();
      return true;
    }
    return false;
  }
  FileStamp seen() {
    const std::scoped_lock lock(mutex);
    return last_seen;
  }
  /// Null unless it is pinned.
  HANDLE pinned() {
    const std::scoped_lock lock(mutex);
    return held.get();
  }
  HANDLE pin(const std::string& name) {
    Handle file = visit(GENERIC_READ, name);
    const std::scoped_lock lock(mutex);
    if (!held) held = std::move(file);
    return held.get();
  }
};

std::shared_ptr<File> File::open(const fs::path& path) {
  if (path == "-") return copy_of_stream(handle_of(_get_osfhandle(_fileno(stdin))), "standard input");
  const std::string name = path.string();
  const Handle opened = patiently([&] { return open_handle(path, GENERIC_READ); });
  if (!opened) fail_to_open(path, name, "open");
  if (GetFileType(opened.get()) != FILE_TYPE_DISK) return copy_of_stream(opened.get(), name);
  const std::optional<FileStamp> stamp = stamp_of(opened.get());
  if (!stamp) fail_on_file(name, "open", last_error());
  auto file = std::make_shared<File>(0, name);
  file->by_name_ = std::make_shared<ByName>();
  file->by_name_->path = whole_path(path);
  file->by_name_->last_seen = *stamp;
  return file;
}

std::shared_ptr<File> File::create(const fs::path& path, const std::string& name) {
  const std::string shown = name.empty() ? path.string() : name;
  Handle created = patiently([&] { return open_handle(path, GENERIC_READ | GENERIC_WRITE, CREATE_ALWAYS); });
  if (!created) fail_to_open(path, shown, "write");
  return std::make_shared<File>(created.release(), shown);
}

std::shared_ptr<File> File::temporary(const std::string& name) {
  Handle created =
      open_handle(temporary_folder().path / ("tickscope-" + random_suffix()), GENERIC_READ | GENERIC_WRITE,
                  CREATE_NEW, FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE);
  if (!created) fail_on_temporary("cannot be used", last_error());
  auto file = std::make_shared<File>(created.release(), name);
  file->temporary_ = true;
  return file;
}

std::shared_ptr<const File> File::lasting(std::shared_ptr<const File> file, Progress& progress) {
  if (!file->by_name_ || file->by_name_->pinned() != nullptr) return file;
  if (auto copy = temporary_copy(*file, file->size(), progress)) return copy;
  file->by_name_->pin(file->name_);
  return file;
}

File::~File() {
  if (!whole_ && !by_name_) CloseHandle(handle_of(handle_));
}

void File::fail(const char* doing) const {
  if (temporary_) fail_on_temporary("cannot hold a working file", last_error());
  fail_on_file(name_, doing, last_error());
}

FileStamp File::stamp_of_handle() const {
  HANDLE file = by_name_ ? by_name_->pinned() : handle_of(handle_);
  if (file == nullptr) {
    by_name_->visit(FILE_READ_ATTRIBUTES, name_);
    return by_name_->seen();
  }
  const std::optional<FileStamp> stamp = stamp_of(file);
  if (!stamp && GetFileType(file) == FILE_TYPE_DISK) fail("read");
  return stamp.value_or(FileStamp{});
}

std::string File::read_handle(std::uint64_t offset, std::size_t count) const {
  HANDLE file = by_name_ ? by_name_->pinned() : handle_of(handle_);
  const Handle visit = file == nullptr ? by_name_->visit(GENERIC_READ, name_) : Handle(nullptr);
  if (visit) file = visit.get();
  if (file == nullptr && offset >= by_name_->seen().size) return {};
  if (file == nullptr) throw FileGone(name_ + ": cannot read: it has been moved, replaced or deleted");
  std::string bytes(count, '\0');
  std::size_t filled = 0;
  for (DWORD got = 1; filled < count && got > 0; filled += got) {
    OVERLAPPED place = place_at(offset + filled);
    const auto wanted = static_cast<DWORD>(std::min(count - filled, most_at_once));
    if (ReadFile(file, bytes.data() + filled, wanted, &got, &place) != 0) continue;
    if (!is_at_end(GetLastError())) fail("read");
    got = 0;
  }
  bytes.resize(filled);
  return bytes;
}

void File::append(std::string_view bytes) {
  for (DWORD written = 0; !bytes.empty(); bytes.remove_prefix(written)) {
    OVERLAPPED end = place_at(UINT64_MAX);  // Reads move the handle's own position.
    const auto count = static_cast<DWORD>(std::min(bytes.size(), most_at_once));
    if (WriteFile(handle_of(handle_), bytes.data(), count, &written, &end) == 0) fail("write");
  }
}

bool File::overwrite(std::uint64_t offset, std::string_view bytes) {
  OVERLAPPED place = place_at(offset);
  DWORD written = 0;
  return GetFileType(handle_of(handle_)) == FILE_TYPE_DISK &&
         WriteFile(handle_of(handle_), bytes.data(), static_cast<DWORD>(bytes.size()), &written, &place) !=
             0 &&
         written == bytes.size();
}

void File::sync() {
  HANDLE file = handle_of(handle_);
  if (GetFileType(file) == FILE_TYPE_DISK && FlushFileBuffers(file) == 0) fail("write");
}

void File::claim() const {
  try_to_lock(by_name_ ? by_name_->pin(name_) : handle_of(handle_), /*alone=*/false);
}

bool File::is_superseded(const fs::path& path) const {
  const std::optional<FileStamp> named = stamp_of(open_to_examine(path).get());
  return named && !named->is_same_file(stamp());
}

// A file that is in use may be free by the time that it is replaced.
std::error_code write_refusal(const fs::path& path) {
  const DWORD marks = GetFileAttributesW(path.c_str());
  if (marks == INVALID_FILE_ATTRIBUTES) return last_error();
  if ((marks & (FILE_ATTRIBUTE_READONLY | FILE_ATTRIBUTE_DIRECTORY)) == FILE_ATTRIBUTE_READONLY)
    return std::make_error_code(std::errc::permission_denied);
  // This right goes with that to write, and asking for it hinders no other program.
  return open_handle(path, FILE_WRITE_ATTRIBUTES, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS)
             ? std::error_code()
             : last_error();
}

bool is_readable(const fs::path& path) {
  return open_handle(path, GENERIC_READ, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS) ||
         GetLastError() == ERROR_SHARING_VIOLATION;
}

}  // namespace tickscope
