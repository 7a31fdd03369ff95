#include "ui/panels/workbench/settings_file.h"

#include <fmt/core.h>

namespace tickscope::ui {

SettingsFile::SettingsFile(std::filesystem::path path, Services& services, ViewState& view)
    : path_(std::move(path)), services_(&services), view_(&view) {
  try {
    view.settings = Settings::load(path_);
  } catch (const std::exception& error) {
    services.say(Message::Level::warning,
                 fmt::format("{}. Settings are not kept until you mend or delete that file.", error.what()));
    path_.clear();
  }
  for (const OverlayInfo& overlay : overlay_infos) {
    bool& shown = view.overlays.*overlay.flag;
    shown = view.settings.overlays.try_emplace(overlay.label, shown).first->second;
  }
  saved_ = view.settings;
}

void SettingsFile::save_changes() {
  Settings& settings = view_->settings;
  for (const OverlayInfo& overlay : overlay_infos)
    settings.overlays[overlay.label] = view_->overlays.*overlay.flag;
  if (settings == saved_ || path_.empty()) return;
  saved_ = settings;
  try {
    settings.save(path_);
  } catch (const FileError& error) {
    services_->say(Message::Level::warning, fmt::format("{}. Settings are not kept.", error.what()));
    path_.clear();
  }
}

}  // namespace tickscope::ui
