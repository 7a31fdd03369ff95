#include "ui/model/bookmarks.h"

#include <fmt/core.h>

#include <algorithm>

#include "engine/format/text/text_reader.h"
#include "engine/platform/output_file.h"
#include "tickscope/model/error.h"
#include "ui/model/changed.h"

namespace tickscope::ui {

namespace fs = std::filesystem;

fs::path Bookmarks::path_for(const Workspace& workspace) const {
  const OpenRecording& recording =
      workspace.current().storage.saved ? workspace.current() : *workspace.document.recordings()[0];
  const fs::path opened =
      recording.name.ends_with('/') ? workspace.document.origin() : recording.storage.path();
  std::error_code error;
  if (!fs::exists(opened, error)) return {};
  return folder_ / fmt::format("{:016x}.json", fs::hash_value(real_path(opened)));
}

Bookmarks::Restored Bookmarks::restore(Workspace& workspace) {
  const fs::path path = path_for(workspace);
  Restored restored;
  if (std::error_code error; path.empty() || !fs::exists(path, error)) return restored;
  try {
    const auto file = File::open(path);
    located(path.string(), [&] {
      restored = {true, apply_bookmark(JsonDocument(TextReader(file).rest()).root(), workspace)};
    });
  } catch (const std::exception& error) {
    services_->warn(
        {fmt::format("{} does not open as it was left: {}", workspace.current().name, error.what())});
  }
  return restored;
}

void Bookmarks::keep(const Workspace& workspace, const PanelState& panels) {
  // Until it has got to where it opens, there is nothing new to keep.
  const fs::path path = failed_ || workspace.start() ? fs::path() : path_for(workspace);
  if (path.empty()) return;
  const bool is_another = kept_.first != path;
  if (!changed(kept_, std::pair(path, bookmark_of(workspace, panels)))) return;
  try {
    std::error_code ignored;
    fs::create_directories(folder_, ignored);
    write_file(path, kept_.second);
    if (is_another) drop_oldest();
  } catch (const FileError& error) {
    failed_ = true;
    services_->warn({fmt::format("{}. Files will not open as they were left.", error.what())});
  }
}

void Bookmarks::drop_oldest() const {
  std::vector<std::pair<fs::file_time_type, fs::path>> all;
  std::error_code error;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder_, error))
    all.emplace_back(entry.last_write_time(error), entry.path());
  std::ranges::sort(all, std::greater());
  for (std::size_t i = most; i < all.size(); ++i) fs::remove(all[i].second, error);
}

}  // namespace tickscope::ui
