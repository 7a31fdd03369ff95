// Reads the view's settings at the start, and writes them whenever they change.
#pragma once

#include "ui/panels/context.h"

namespace tickscope::ui {

/// A file that cannot be read or written gets one warning, and is then left alone.
class SettingsFile {
 public:
  SettingsFile(std::filesystem::path path, Services& services, ViewState& view);

  void save_changes();

 private:
  std::filesystem::path path_;  ///< Empty once it has failed.
  Services* services_;
  ViewState* view_;
  Settings saved_;
};

}  // namespace tickscope::ui
