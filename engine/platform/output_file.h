// Writes a file so that a failure, a crash or a signal leaves the old one whole.
#pragma once

#include <functional>

#include "engine/platform/file.h"

namespace tickscope {

/// A file or folder that is still being written. It is removed when this goes, unless it was released.
class PartialPath {
 public:
  /// `make` creates it and returns its path. No `remove_all_for_exit` can come in between.
  explicit PartialPath(const std::function<std::filesystem::path()>& make);
  PartialPath(const PartialPath&) = delete;
  PartialPath& operator=(const PartialPath&) = delete;
  ~PartialPath();

  const std::filesystem::path& path() const { return path_; }
  void release();

  /// For a process that is about to die of a signal, and so will run no destructors. Any thread that makes or
  /// ends a PartialPath afterwards waits for ever.
  static void remove_all_for_exit();

 private:
  std::filesystem::path path_;
};

/// A file that is written under another name and takes its place in one step. Whoever has the old file as a
/// `File::lasting` goes on reading it.
class OutputFile {
 public:
  enum class Mode : std::uint8_t {
    replace_when_done,
    /// A new file is written in place, so that it can be followed and survives a crash.
    grow_in_place,
  };

  /// What is written is removed again, unless it is committed or kept.
  explicit OutputFile(const std::filesystem::path& path, Mode mode = Mode::replace_when_done);

  const std::shared_ptr<File>& file() const { return file_; }
  void commit();
  /// Leaves the unfinished file where it is, and says where.
  std::filesystem::path keep();

 private:
  std::filesystem::path target_;
  std::filesystem::path written_;
  std::shared_ptr<File> file_;
  std::unique_ptr<PartialPath> partial_;  ///< Null for a device or a pipe.
};

void write_file(const std::filesystem::path& path, std::string_view bytes);

}  // namespace tickscope
