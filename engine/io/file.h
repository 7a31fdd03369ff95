// An open file, with errors that name it.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

namespace tickscope {

/// Reads take an offset, so one thread may append while others read. Failures throw FileError.
class File {
 public:
  /// A pipe is read to its end and held in a temporary file.
  static std::shared_ptr<File> open(const std::filesystem::path& path);
  /// Empties the file if it exists. Messages call it `name`, or else its path.
  static std::shared_ptr<File> create(const std::filesystem::path& path, const std::string& name = {});
  /// A file with no path, which goes when its last owner does.
  static std::shared_ptr<File> temporary(const std::string& name);
  static std::shared_ptr<File> holding(const std::string& name, std::string_view bytes);

  File(int descriptor, std::string name) : descriptor_(descriptor), name_(std::move(name)) {}
  File(const File&) = delete;
  File& operator=(const File&) = delete;
  ~File();

  const std::string& name() const { return name_; }
  std::uint64_t size() const;
  /// Shorter than `count` only at the end of the file.
  std::string read(std::uint64_t offset, std::size_t count) const;
  void append(std::string_view bytes);
  void sync();
  /// Claims the file until it is closed or the process dies. False if another owner has it.
  bool try_lock();
  /// Whether `path` now names another file.
  bool is_superseded(const std::filesystem::path& path) const;

 private:
  [[noreturn]] void fail(const char* doing) const;

  int descriptor_;
  std::string name_;
};

/// A file that is written under another name and takes its place in one step, so that a failure or a crash
/// leaves the old file whole. Whoever has the old file open goes on reading it.
class OutputFile {
 public:
  enum class Mode : std::uint8_t {
    replace_when_done,
    /// A new file is written in place, so that it can be followed and survives a crash.
    grow_in_place,
  };

  explicit OutputFile(const std::filesystem::path& path, Mode mode = Mode::replace_when_done);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  /// Removes what was written, unless it was committed or kept.
  ~OutputFile();

  const std::shared_ptr<File>& file() const { return file_; }
  void commit();
  /// Leaves the unfinished file where it is, and says where.
  std::filesystem::path keep();

 private:
  std::filesystem::path target_;
  std::filesystem::path written_;
  std::shared_ptr<File> file_;
  bool remove_ = true;
};

void write_file(const std::filesystem::path& path, std::string_view bytes);
/// With its dot, in lower case.
std::string extension_of(const std::filesystem::path& path);

}  // namespace tickscope
