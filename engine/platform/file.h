// An open file, with errors that name it.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <system_error>

#include "engine/model/progress.h"
#include "engine/platform/paths.h"
#include "tickscope/model/error.h"

namespace tickscope {

/// Wide enough for a POSIX descriptor or a Windows HANDLE.
using SystemHandle = std::intptr_t;

/// Which file it is, and when it was last written.
struct FileStamp {
  std::uint64_t device = 0;
  std::uint64_t number = 0;  ///< On that device.
  std::uint64_t size = 0;
  std::int64_t modified_ns = 0;

  bool is_same_file(const FileStamp& other) const { return device == other.device && number == other.number; }
  bool operator==(const FileStamp&) const = default;
};

/// On Windows, a file that is not `lasting` can no longer be read once it has lost its name.
class FileGone : public FileError {
 public:
  using FileError::FileError;
};

/// Reads take an offset, so one thread may append while others read. Failures throw FileError.
class File {
 public:
  /// A pipe is read to its end and held in a temporary file. The path "-" is standard input.
  static std::shared_ptr<File> open(const std::filesystem::path& path);
  /// Empties the file if it exists. Messages call it `name`, or else its path.
  static std::shared_ptr<File> create(const std::filesystem::path& path, const std::string& name = {});
  /// A file with no path, which goes when its last owner does. `name` is that of what it holds a copy of; a
  /// failure to make or write it names the temporary folder instead.
  static std::shared_ptr<File> temporary(const std::string& name);
  static std::shared_ptr<File> holding(const std::string& name, std::string_view bytes);
  /// Some bytes of another file, to read as if they were a whole one.
  static std::shared_ptr<File> part(std::shared_ptr<const File> whole, std::uint64_t offset,
                                    std::uint64_t size, std::string name);
  /// The same bytes, which can still be read when the file has been deleted or replaced.
  static std::shared_ptr<const File> lasting(std::shared_ptr<const File> file, Progress& progress);

  File(SystemHandle handle, std::string name) : handle_(handle), name_(std::move(name)) {}
  File(const File&) = delete;
  File& operator=(const File&) = delete;
  ~File();

  const std::string& name() const { return name_; }
  std::uint64_t size() const { return stamp().size; }
  FileStamp stamp() const;
  /// Shorter than `count` only at the end of the file.
  std::string read(std::uint64_t offset, std::size_t count) const;
  void append(std::string_view bytes);
  /// Replaces bytes that were appended earlier. False if it cannot, as with a pipe.
  [[nodiscard]] bool overwrite(std::uint64_t offset, std::string_view bytes);
  void sync();
  /// Makes `is_claimed` true of it until it is closed or the process dies, if the file system has locks.
  /// Several owners may claim one file.
  void claim() const;
  /// Whether `path` now names another file.
  bool is_superseded(const std::filesystem::path& path) const;

 private:
  struct ByName;

  FileStamp stamp_of_handle() const;
  std::string read_handle(std::uint64_t offset, std::size_t count) const;
  [[noreturn]] void fail(const char* doing) const;

  SystemHandle handle_;
  std::string name_;
  bool temporary_ = false;
  std::shared_ptr<ByName> by_name_;    ///< On Windows, a reader has this in place of a handle.
  std::shared_ptr<const File> whole_;  ///< Set for a part, which borrows its handle.
  std::uint64_t part_offset_ = 0;
  std::uint64_t part_size_ = 0;
};

/// Of its first `size` bytes. Null if that would take noticeably long, or the temporary folder has no room.
std::shared_ptr<File> temporary_copy(const File& file, std::uint64_t size, Progress& progress);

/// Such as "run.jsonl: cannot write: Permission denied", as a FileError.
[[noreturn]] void fail_on_file(const std::string& name, const char* doing, std::error_code why);
/// The same for a temporary file, whose folder it names.
[[noreturn]] void fail_on_temporary(const char* doing, std::error_code why);

/// Why this user may not write the file, or else no error.
std::error_code write_refusal(const std::filesystem::path& path);
inline bool is_writable(const std::filesystem::path& path) { return !write_refusal(path); }
bool is_readable(const std::filesystem::path& path);

}  // namespace tickscope
