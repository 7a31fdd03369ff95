// What the window remembers from one start to the next.
#pragma once

#include <filesystem>
#include <map>

#include "engine/platform/folders.h"
#include "tickscope/model/error.h"

namespace tickscope::ui {

struct Settings {
  static constexpr std::size_t most_recent = 8;

  bool light = false;
  // The sizes of the three panels, in font heights.
  float left_em = 21.5F;
  float right_em = 21.5F;
  float bottom_em = 10;
  bool left_folded = false;
  bool right_folded = false;
  bool bottom_folded = false;
  float text_size = 1;  ///< Times what the screen suggests.
  std::map<std::string, bool> overlays;
  std::vector<std::string> recent;  ///< Newest first.
  bool operator==(const Settings&) const = default;

  static std::filesystem::path usual_path() { return settings_folder() / "settings.json"; }
  /// The defaults if there is no file. Throws InputError or FileError for one that cannot be read.
  static Settings load(const std::filesystem::path& path);
  void save(const std::filesystem::path& path) const;
  void remember(const std::filesystem::path& file);
};

}  // namespace tickscope::ui
