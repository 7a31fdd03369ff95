#include "ui/model/unsaved.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <ctime>

#include "engine/io/same_file.h"
#include "ui/model/settings.h"

namespace tickscope::ui {
namespace fs = std::filesystem;

fs::path UnsavedFolder::usual_path() { return xdg_folder("XDG_STATE_HOME", ".local/state") / "unsaved"; }

UnsavedFolder::Claim UnsavedFolder::create(const std::string& stem) const {
  std::error_code error;
  fs::create_directories(folder_, error);
  if (error)
    throw FileError(fmt::format("{}: cannot make the folder: {}", folder_.string(), error.message()));
  std::string name = stem.substr(0, 60);
  std::ranges::replace(name, '/', '-');
  const std::time_t now = std::time(nullptr);
  std::tm local{};
  std::array<char, 32> stamp{};
  std::strftime(stamp.data(), stamp.size(), " %Y-%m-%d %H.%M.%S", localtime_r(&now, &local));
  name += stamp.data();
  fs::path path = folder_ / (name + ".tickrec");
  for (int n = 2; fs::exists(path, error); ++n) path = folder_ / fmt::format("{} ({}).tickrec", name, n);
  Claim claim{path, File::create(path)};
  claim.file->try_lock();
  return claim;
}

std::vector<fs::path> UnsavedFolder::offered() const {
  std::vector<std::pair<fs::file_time_type, fs::path>> found;
  std::error_code error;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder_, error)) {
    try {
      if (entry.path().extension() == ".tickrec" && File::open(entry.path())->try_lock())
        found.emplace_back(entry.last_write_time(error), entry.path());
    } catch (const FileError&) {
      continue;  // Another window has just saved or discarded it.
    }
  }
  std::ranges::sort(found, std::greater{});
  std::vector<fs::path> paths(found.size());
  std::ranges::transform(found, paths.begin(), [](const auto& entry) { return entry.second; });
  return paths;
}

bool UnsavedFolder::holds(const fs::path& path) const { return same_file(path.parent_path(), folder_); }

}  // namespace tickscope::ui
