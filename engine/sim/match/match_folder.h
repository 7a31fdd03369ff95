// The folder that a match's logs are written into.
#pragma once

#include <deque>

#include "engine/platform/output_file.h"

namespace tickscope {

/// What is written is removed again, unless it is committed or kept. So is the folder, if this made it.
class MatchFolder {
 public:
  /// Throws FileError unless the folder is new or empty, since older logs would mix with the new ones.
  explicit MatchFolder(std::filesystem::path path);
  MatchFolder(const MatchFolder&) = delete;
  MatchFolder& operator=(const MatchFolder&) = delete;
  ~MatchFolder();

  /// It grows in place, so that the match can be followed and survives a crash.
  std::shared_ptr<File> add(const std::string& name);
  std::uint64_t bytes() const;
  void commit();
  /// Leaves the unfinished logs where they are.
  void keep();

 private:
  std::filesystem::path path_;
  bool remove_folder_ = false;
  std::deque<OutputFile> files_;
};

}  // namespace tickscope
