#include "engine/sim/match/match_folder.h"

#include "tickscope/model/error.h"

namespace tickscope {

MatchFolder::MatchFolder(std::filesystem::path path) : path_(std::move(path)) {
  std::error_code error;
  if (std::filesystem::exists(path_, error) && !std::filesystem::is_directory(path_, error))
    throw FileError(path_.string() + ": this is a file; a match needs a folder that is new or empty");
  remove_folder_ = std::filesystem::create_directory(path_, error);
  if (error) fail_on_file(path_.string(), "write", error);
  const bool is_empty = std::filesystem::is_empty(path_, error);
  if (error) fail_on_file(path_.string(), "open", error);
  if (!is_empty)
    throw FileError(path_.string() + ": this folder is not empty; a match needs one that is new or empty");
}

MatchFolder::~MatchFolder() {
  files_.clear();
  // This fails, as it should, if someone else has put a file there since.
  if (std::error_code ignored; remove_folder_) std::filesystem::remove(path_, ignored);
}

std::shared_ptr<File> MatchFolder::add(const std::string& name) {
  return files_.emplace_back(path_ / name, OutputFile::Mode::grow_in_place).file();
}

std::uint64_t MatchFolder::bytes() const {
  std::uint64_t sum = 0;
  for (const OutputFile& output : files_) sum += output.file()->size();
  return sum;
}

void MatchFolder::commit() {
  for (OutputFile& output : files_) output.commit();
  remove_folder_ = false;
}

void MatchFolder::keep() {
  for (OutputFile& output : files_) output.keep();
  remove_folder_ = false;
}

}  // namespace tickscope
