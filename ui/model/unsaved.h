// The folder that all play is recorded into, so that a crash or a forgotten save loses nothing.
#pragma once

#include <vector>

#include "engine/platform/file.h"

namespace tickscope::ui {

class UnsavedFolder {
 public:
  struct Claim {
    std::filesystem::path path;
    std::shared_ptr<File> file;  ///< Claimed while it is open, so that no window offers it.
    std::string stem{};

    /// Whether the path still leads to the file. Another window may have saved, changed or discarded it.
    bool is_current() const;
  };

  explicit UnsavedFolder(std::filesystem::path folder) : folder_(std::move(folder)) {}
  /// `$XDG_STATE_HOME/tickscope/unsaved`, or that under `~/.local/state`.
  static std::filesystem::path usual_path();

  /// A new file, named for `stem` and the time. Throws FileError.
  Claim create(const std::string& stem, const std::string& extension = ".tickrec") const;
  /// The same for a scene that is being built, which is written whole at each change.
  std::filesystem::path create_scene(const std::string& stem) const { return create(stem, ".json").path; }
  const std::filesystem::path& path() const { return folder_; }
  /// Names its file for `stem`, unless it is so already.
  void rename(Claim& claim, const std::string& stem) const;
  /// Those that no window has open, newest first.
  std::vector<std::filesystem::path> offered() const;
  bool holds(const std::filesystem::path& path) const;

 private:
  std::filesystem::path free_path(const std::string& stem, const std::string& extension = ".tickrec") const;

  std::filesystem::path folder_;
};

}  // namespace tickscope::ui
