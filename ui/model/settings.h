// What the window remembers from one start to the next.
#pragma once

#include <filesystem>
#include <map>

#include "engine/model/error.h"

namespace tickscope::ui {

/// `$VARIABLE/tickscope`, or `tickscope` in `fallback` under the home folder, by the XDG rules.
std::filesystem::path xdg_folder(const char* variable, const char* fallback);

struct Settings {
  static constexpr std::size_t most_recent = 8;

  bool light = false;
  // The sizes of the three panels, in font heights.
  float left_em = 21.5F;
  float right_em = 21.5F;
  float bottom_em = 10;
  std::map<std::string, bool> overlays;
  std::vector<std::string> recent;  ///< Newest first.
  bool operator==(const Settings&) const = default;

  static std::filesystem::path usual_path() {
    return xdg_folder("XDG_CONFIG_HOME", ".config") / "settings.json";
  }
  /// The defaults if there is no file. Throws InputError or FileError for one that cannot be read.
  static Settings load(const std::filesystem::path& path);
  void save(const std::filesystem::path& path) const;
  void remember(const std::filesystem::path& file);
};

}  // namespace tickscope::ui
