// The folder that keeps a bookmark for each file that was opened. Nothing is written beside the user's files.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "ui/model/bookmark.h"

namespace tickscope::ui {

/// One that cannot be read or written gets a warning, and the document opens or closes all the same.
class Bookmarks {
 public:
  static constexpr std::size_t most = 200;

  explicit Bookmarks(Services& services)
      : services_(&services), folder_(services.unsaved.path().parent_path() / "bookmarks") {}

  struct Restored {
    bool found = false;
    std::optional<PanelState> panels;
  };
  Restored restore(Workspace& workspace);
  /// It is cheap while nothing has changed.
  void keep(const Workspace& workspace, const PanelState& panels);

 private:
  /// Empty for a document that no file holds.
  std::filesystem::path path_for(const Workspace& workspace) const;
  void drop_oldest() const;

  Services* services_;
  std::filesystem::path folder_;
  std::pair<std::filesystem::path, std::string> kept_;
  bool failed_ = false;
};

}  // namespace tickscope::ui
