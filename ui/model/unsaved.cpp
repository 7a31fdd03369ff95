#include "ui/model/unsaved.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <ctime>

#include "engine/platform/clock.h"
#include "engine/platform/file.h"
#include "engine/platform/folders.h"
#include "engine/platform/sharing.h"
#include "engine/platform/text.h"
#include "tickscope/model/error.h"

namespace tickscope::ui {
namespace fs = std::filesystem;

fs::path UnsavedFolder::usual_path() { return state_folder() / "unsaved"; }

bool UnsavedFolder::Claim::is_current() const {
  std::error_code error;
  return fs::exists(path, error) && !file->is_superseded(path);
}

fs::path UnsavedFolder::free_path(const std::string& stem, const std::string& extension) const {
  std::string name = as_file_name(cut_text(stem, 60, ""));
  const std::tm now = local_time();
  std::array<char, 32> stamp{};
  std::strftime(stamp.data(), stamp.size(), " %Y-%m-%d %H.%M.%S", &now);
  name += stamp.data();
  fs::path path = folder_ / (name + extension);
  std::error_code error;
  for (int n = 2; fs::exists(path, error); ++n) path = folder_ / fmt::format("{} ({}){}", name, n, extension);
  return path;
}

UnsavedFolder::Claim UnsavedFolder::create(const std::string& stem, const std::string& extension) const {
  std::error_code error;
  fs::create_directories(folder_, error);
  if (error)
    throw FileError(fmt::format("{}: cannot make the folder: {}", folder_.string(), error.message()));
  Progress progress;
  const FolderLock lock(folder_, progress);  // Two windows may want one name in the same second.
  const fs::path path = free_path(stem, extension);
  Claim claim{path, File::create(path), stem};
  claim.file->claim();
  return claim;
}

void UnsavedFolder::rename(Claim& claim, const std::string& stem) const {
  if (stem == claim.stem) return;
  Progress progress;
  const FolderLock lock(folder_, progress);
  const fs::path path = free_path(stem);
  rename_file(claim.path, path);
  claim.path = path;
  claim.stem = stem;
}

std::vector<fs::path> UnsavedFolder::offered() const {
  std::vector<std::pair<fs::file_time_type, fs::path>> found;
  std::error_code error;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder_, error)) {
    const fs::path extension = entry.path().extension();
    if ((extension != ".tickrec" && extension != ".json") || is_claimed(entry.path())) continue;
    // Another window may have just saved or discarded it.
    if (const auto time = entry.last_write_time(error); !error) found.emplace_back(time, entry.path());
  }
  std::ranges::sort(found, std::greater{});
  std::vector<fs::path> paths(found.size());
  std::ranges::transform(found, paths.begin(), [](const auto& entry) { return entry.second; });
  return paths;
}

bool UnsavedFolder::holds(const fs::path& path) const { return same_file(path.parent_path(), folder_); }

}  // namespace tickscope::ui
