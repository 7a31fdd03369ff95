// Keeps a recording in the unsaved folder for as long as no saved file holds all of it.
#pragma once

#include "ui/model/recording/open_recording.h"
#include "ui/model/services.h"

namespace tickscope::ui {

/// A new file in the unsaved folder, or else a temporary one and a warning.
UnsavedFolder::Claim claim_unsaved_file(Services& services, const std::string& stem);
/// The file stays only if `write` gets to its end.
UnsavedFolder::Claim write_unsaved(const UnsavedFolder& folder, const std::string& stem,
                                   const std::function<void(const std::shared_ptr<File>&)>& write);
void delete_unsaved_file(Storage& storage);
/// For a recording that is being closed. All that no saved file holds is left in the unsaved folder.
void keep_unsaved(Services& services, OpenRecording& open);

}  // namespace tickscope::ui
